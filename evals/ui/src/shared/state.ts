declare global {
  interface Window {
    /** What the page has really done. Tasks are judged by it, and no script sees it. */
    state: Record<string, unknown>;
  }
}

window.state = {};

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export const app = element("app");

const status = document.createElement("p");
status.role = "status";
app.after(status);

/** Records what happened, and tells the person. */
export function record(message: string, values: Record<string, unknown>): void {
  Object.assign(window.state, values);
  status.textContent = message;
}

/** Stands for a request to the app's server. */
export async function request(): Promise<void> {
  await fetch("/delay/80");
}

/** Records a form's fields once the server has them. */
export function submit(event: { preventDefault(): void; currentTarget: EventTarget | null }): void {
  event.preventDefault();
  if (!(event.currentTarget instanceof HTMLFormElement)) return;
  const fields = new FormData(event.currentTarget);
  const values = Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name).join()]));
  void request().then(() => record("Your changes are saved", values));
}
