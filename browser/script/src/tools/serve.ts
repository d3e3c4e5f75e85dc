// A tool is a bundle of its own, which Go sends to a page only when it is used (see browser/tools.go).

import { Fault } from "../fault";

type Functions = Record<string, (argument: never) => unknown>;

export function serve(tool: string, functions: Functions): void {
  const call = async (name: string, argument: never) => {
    try {
      return JSON.stringify({ value: await functions[name]?.(argument) });
    } catch (error) {
      return JSON.stringify({ fault: error instanceof Fault ? error : new Fault("script", String(error)) });
    }
  };
  Object.defineProperty(globalThis, Symbol.for(`abrowse.${tool}`), { value: call, configurable: true });
}
