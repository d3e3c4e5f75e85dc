import Select from "react-select";
import AsyncSelect from "react-select/async";
import CreatableSelect from "react-select/creatable";
import { countries } from "./shared/data";
import { render } from "./shared/page";
import { request, submit } from "./shared/state";

const options = countries.map((name) => ({ value: name, label: name }));

async function search(text: string) {
  await request();
  return options.filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()));
}

render(
  "Shipping zones",
  <form onSubmit={submit}>
    <button>Save</button>
    <Select aria-label="Origin" name="origin" options={options} />
    <Select aria-label="Destinations" name="destinations" options={options} isMulti />
    <AsyncSelect aria-label="Warehouse" name="warehouse" loadOptions={search} />
    <CreatableSelect aria-label="Tags" name="tags" isMulti />
  </form>,
);
