import { announceChange } from "../act/fields";
import { resolve, type Target } from "../act/targets";

/** Mirrors browser.SentFile. */
interface SentFile {
  name: string;
  type: string;
  base64: string;
}

export function attachFiles({ target, files }: { target: Target; files: SentFile[] }): null {
  const transfer = new DataTransfer();
  for (const { name, type, base64 } of files) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    transfer.items.add(new File([bytes], name, { type }));
  }
  const input = resolve(target) as HTMLInputElement;
  input.files = transfer.files;
  announceChange(input);
  return null;
}
