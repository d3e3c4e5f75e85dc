/** One native message: a piece of a client's CDP message, or the news that the client has gone. */
export interface Frame {
  client: number;
  text?: string;
  more?: boolean;
  closed?: boolean;
}

export interface Command {
  id: number;
  sessionId?: string;
  method: string;
  params?: Record<string, unknown>;
}

/** The browser takes 64 MB in one message to a host, and a character can take six bytes there. */
const MAX_PIECE = 1 << 20;

/** One daemon's connection. */
export class Client {
  closed = false;
  private pieces: string[] = [];

  constructor(
    readonly id: number,
    private readonly port: chrome.runtime.Port,
  ) {}

  /** Returns the command that the frame completes. */
  receive(frame: Frame): Command | null {
    this.pieces.push(frame.text ?? "");
    return frame.more ? null : (JSON.parse(this.pieces.splice(0).join("")) as Command);
  }

  send(message: object): void {
    const text = JSON.stringify(message);
    for (let start = 0, end; !this.closed && start < text.length; start = end) {
      end = start + MAX_PIECE;
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      this.port.postMessage({ client: this.id, text: text.slice(start, end), more: end < text.length });
    }
  }

  emit(method: string, params: object | undefined, sessionId?: string): void {
    this.send({ method, params, sessionId });
  }
}
