import {
  Autocomplete,
  Button,
  Checkbox,
  FormControlLabel,
  FormLabel,
  MenuItem,
  Radio,
  RadioGroup,
  Slider,
  Stack,
  Switch,
  TextField,
} from "@mui/material";
import { useState } from "react";
import { countries } from "./shared/data";
import { render } from "./shared/page";
import { submit } from "./shared/state";

function Profile() {
  const [team, setTeam] = useState("Old team");
  const [email, setEmail] = useState("");
  const badEmail = email !== "" && !email.includes("@");
  return (
    <Stack component="form" spacing={2} sx={{ maxWidth: 480 }} onSubmit={submit}>
      <TextField label="Team" name="team" value={team} onChange={(event) => setTeam(event.target.value)} />
      <TextField
        label="Email"
        name="email"
        value={email}
        error={badEmail}
        helperText={badEmail ? "An address needs an @" : "We send receipts here"}
        onChange={(event) => setEmail(event.target.value)}
      />
      <TextField label="Notes" name="notes" multiline minRows={2} />
      <TextField label="Seats" name="seats" type="number" defaultValue={1} />
      <TextField select label="Plan" name="plan" defaultValue="Free">
        {["Free", "Pro Plus", "Pro", "Enterprise"].map((plan) => (
          <MenuItem key={plan} value={plan}>
            {plan}
          </MenuItem>
        ))}
      </TextField>
      <Autocomplete
        options={countries}
        renderInput={(input) => <TextField {...input} label="Country" name="country" />}
      />
      <FormLabel id="billing">Billing</FormLabel>
      <RadioGroup row aria-labelledby="billing" name="billing" defaultValue="monthly">
        <FormControlLabel value="monthly" control={<Radio />} label="Monthly" />
        <FormControlLabel value="yearly" control={<Radio />} label="Yearly" />
      </RadioGroup>
      <FormControlLabel control={<Checkbox name="news" defaultChecked />} label="Newsletter" />
      <FormControlLabel control={<Switch name="alerts" />} label="Usage alerts" />
      <Slider aria-label="Storage" name="storage" defaultValue={20} step={10} />
      <Button type="submit" variant="contained" disabled={badEmail}>
        Save
      </Button>
    </Stack>
  );
}

render("Workspace settings", <Profile />);
