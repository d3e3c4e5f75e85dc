import IMask from "imask";
import { app, element, record } from "./shared/state";

app.innerHTML = `
  <h1>Refund</h1>
  <label>Phone <input id="phone"></label>
  <label>Amount <input id="amount" value="10"></label>
  <label>Order code <input id="code"></label>
  <button id="save">Save</button>`;

const phone = IMask(element("phone"), { mask: "(000) 000-0000", lazy: false });
const amount = IMask(element("amount"), { mask: Number, thousandsSeparator: ",", radix: ".", scale: 2 });
const code = IMask(element("code"), { mask: "aa-0000", prepareChar: (letter: string) => letter.toUpperCase() });

element("save").addEventListener("click", () => {
  record("Your changes are saved", { phone: phone.unmaskedValue, amount: amount.typedValue, code: code.value });
});
