// A stand-in for @raycast/api: components become plain elements that keep their props, and effects are recorded.
import { createElement, ReactNode } from "react";
import { vi } from "vitest";

function element(type: string) {
  return ({ children, actions, ...props }: { children?: ReactNode; actions?: ReactNode }) =>
    createElement(type, props, children, actions);
}

const anyName = new Proxy({}, { get: (_, name) => name });

export const List = Object.assign(element("List"), { Item: element("Item"), EmptyView: element("EmptyView") });
export const Form = Object.assign(element("Form"), {
  Description: element("Description"),
  TextField: element("TextField"),
});
export const ActionPanel = element("ActionPanel");
export const Action = Object.assign(element("Action"), {
  Push: element("Action"),
  SubmitForm: element("Action"),
  CopyToClipboard: element("Action"),
  Style: anyName,
});
export const Alert = { ActionStyle: anyName };
export const Toast = { Style: anyName };
export const Keyboard = { Shortcut: { Common: anyName } };
export const Icon = anyName;
export const Color = anyName;
export const LaunchType = anyName;
export const environment = { assetsPath: "assets", launchType: "UserInitiated" };

export const getPreferenceValues = vi.fn();
export const showToast = vi.fn();
export const confirmAlert = vi.fn();
export const open = vi.fn();
export const pop = vi.fn();
export const useNavigation = () => ({ pop });

export const lastToast = () => showToast.mock.lastCall?.[0];
