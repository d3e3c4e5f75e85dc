import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/details/details.js";
import "@shoelace-style/shoelace/dist/components/dialog/dialog.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import "@shoelace-style/shoelace/dist/components/textarea/textarea.js";
import { app, element, record, submit } from "./shared/state";

app.innerHTML = `
  <h1>Support ticket</h1>
  <form id="ticket">
    <sl-input label="Subject" name="subject" value="Draft"></sl-input>
    <sl-textarea label="Description" name="description"></sl-textarea>
    <sl-select label="Priority" name="priority" value="low">
      <sl-option value="low">Low</sl-option><sl-option value="high">High</sl-option><sl-option value="urgent">Urgent</sl-option>
    </sl-select>
    <sl-radio-group label="Reply by" name="reply" value="email">
      <sl-radio value="email">Email</sl-radio><sl-radio value="phone">Phone</sl-radio>
    </sl-radio-group>
    <sl-checkbox name="logs">Attach logs</sl-checkbox>
    <sl-switch name="public" checked>Public</sl-switch>
    <sl-button type="submit">Save</sl-button>
  </form>
  <sl-details summary="Danger zone"><sl-button id="discard">Discard ticket</sl-button></sl-details>
  <sl-dialog label="Discard this ticket?">It cannot be restored. <sl-button id="confirm" slot="footer">Yes, discard</sl-button></sl-dialog>`;

const dialog = document.querySelector("sl-dialog");
element("ticket").addEventListener("submit", submit);
element("discard").addEventListener("click", () => void dialog?.show());
element("confirm").addEventListener("click", () => {
  void dialog?.hide();
  record("The ticket is discarded", { discarded: true });
});
