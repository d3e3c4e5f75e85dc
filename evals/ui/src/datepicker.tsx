import "react-datepicker/dist/react-datepicker.css";
import { useState } from "react";
import DatePicker from "react-datepicker";
import { render } from "./shared/page";
import { record } from "./shared/state";

function Booking() {
  const [day, setDay] = useState<Date | null>(new Date(2030, 2, 10));
  return (
    <div style={{ marginLeft: 100 }}>
      <button onClick={() => record("Your stay is booked", { day: day?.toDateString() })}>Book</button>
      <label htmlFor="arrival">Arrival</label>
      <DatePicker id="arrival" selected={day} onChange={setDay} />
    </div>
  );
}

render("Booking", <Booking />);
