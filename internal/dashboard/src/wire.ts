// The connection to the daemon. The types mirror wire.go.

export interface Point {
  x: number;
  y: number;
}

export interface Mouse extends Point {
  type: "move" | "down" | "up" | "wheel";
  button?: string;
  clicks?: number;
  wheel?: Point;
}

export interface Key {
  down: boolean;
  key: string;
  code: string;
  keyCode: number;
  text: string;
  modifiers: number;
}

export type Request =
  | { type: "watch"; session: string; hidden: boolean }
  | { type: "takeOver" | "handBack" }
  | { type: "mouse"; mouse: Mouse }
  | { type: "key"; key: Key }
  | { type: "text" | "note" | "tab"; text: string }
  | { type: "answer"; accept: boolean; text: string }
  | { type: "hover" | "pick"; point: Point }
  | { type: "removeNote"; number: number };

export interface Listed {
  name: string;
  browser: string;
  profile: string;
  held: boolean;
  idleMinutes: number;
}

export interface Named {
  role: string;
  name: string;
}

export interface Note extends Named {
  number: number;
  text: string;
  selector: string;
  read: boolean;
}

export interface Chosen {
  id: string;
  name: string;
  url: string;
  title: string;
  control: "agent" | "waiting" | "you" | "other";
  noPicture: string;
  dialog: { type: string; message: string; defaultPrompt: string } | null;
  tabs: { id: string; title: string; shown: boolean }[];
  notes: Note[];
}

export interface State {
  sessions: Listed[];
  chosen: Chosen | null;
}

export interface Entry {
  number: number;
  at: string;
  command: string;
  action: string;
  error: string;
  lines: string[];
}

export interface Pointed {
  element: Named;
  selector: string;
  box: Point & { width: number; height: number };
}

export interface Update {
  state?: State;
  journal?: { first: number; entries: Entry[] };
  hovered?: Pointed;
  picked?: Pointed;
  noted?: boolean;
  problem?: string;
}

export interface Picture {
  width: number;
  height: number;
  jpeg: Blob;
}

interface Listener {
  opened(): void;
  update(update: Update): void;
  picture(picture: Picture): void;
  closed(): void;
}

let socket: WebSocket | undefined;

export function connect(listener: Listener): void {
  socket = new WebSocket(`ws://${location.host}${location.pathname}live`);
  socket.binaryType = "arraybuffer";
  socket.onopen = listener.opened;
  socket.onclose = listener.closed;
  socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
    if (typeof data === "string") return listener.update(JSON.parse(data) as Update);
    const header = new DataView(data);
    const jpeg = new Blob([new Uint8Array(data, 8)], { type: "image/jpeg" });
    listener.picture({ width: header.getFloat32(0), height: header.getFloat32(4), jpeg });
  };
}

export function send(request: Request): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}
