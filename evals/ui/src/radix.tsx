import { Checkbox, Dialog, DropdownMenu, HoverCard, RadioGroup, Select, Switch } from "radix-ui";
import { useState } from "react";
import { countries } from "./shared/data";
import { render } from "./shared/page";
import { record, submit } from "./shared/state";

const styles = `
  @keyframes appear { from { opacity: 0; translate: 0 4px } }
  .panel { background: white; border: 1px solid; padding: 8px; animation: appear 150ms }
  .dialog { position: fixed; top: 30%; left: 35% }
  .overlay { position: fixed; inset: 0; background: #0006 }
  .toggle { width: 24px; height: 24px }
  [data-highlighted], .toggle[data-state=checked] { background: lightblue }
  label { display: block; margin: 8px 0 }`;

function Delivery() {
  return (
    <form onSubmit={submit}>
      <Select.Root name="country">
        <Select.Trigger aria-label="Country">
          <Select.Value placeholder="Choose one" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content className="panel" position="popper" style={{ maxHeight: 200 }}>
            <Select.Viewport>
              {countries.map((name) => (
                <Select.Item key={name} value={name}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <RadioGroup.Root name="speed" defaultValue="Standard" aria-label="Speed">
        {["Standard", "Express"].map((speed) => (
          <label key={speed}>
            <RadioGroup.Item className="toggle" value={speed} /> {speed}
          </label>
        ))}
      </RadioGroup.Root>
      <label>
        <Checkbox.Root className="toggle" name="gift" /> Gift wrap
      </label>
      <label>
        <Switch.Root className="toggle" name="tracking" defaultChecked /> Tracking
      </label>
      <button>Save</button>
    </form>
  );
}

function Rename() {
  const [open, setOpen] = useState(false);
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger>Rename</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="panel dialog">
          <Dialog.Title>Rename the parcel</Dialog.Title>
          <Dialog.Description>The name is printed on the label.</Dialog.Description>
          <form
            onSubmit={(event) => {
              submit(event);
              setOpen(false);
            }}
          >
            <label>
              Parcel name <input name="name" defaultValue="Untitled" />
            </label>
            <button>Apply</button>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

render(
  "Parcel",
  <>
    <style>{styles}</style>
    <Rename />
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Options</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="panel">
          <DropdownMenu.Item>Print</DropdownMenu.Item>
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger>Move to</DropdownMenu.SubTrigger>
            <DropdownMenu.SubContent className="panel">
              {["Inbox", "Returns"].map((folder) => (
                <DropdownMenu.Item key={folder} onSelect={() => record(`Moved to ${folder}`, { folder })}>
                  {folder}
                </DropdownMenu.Item>
              ))}
            </DropdownMenu.SubContent>
          </DropdownMenu.Sub>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
    <HoverCard.Root openDelay={200}>
      <HoverCard.Trigger href="#carrier">Carrier</HoverCard.Trigger>
      <HoverCard.Portal>
        <HoverCard.Content className="panel">
          Delivers on weekdays.{" "}
          <button onClick={() => record("You follow this carrier", { following: true })}>Follow</button>
        </HoverCard.Content>
      </HoverCard.Portal>
    </HoverCard.Root>
    <Delivery />
  </>,
);
