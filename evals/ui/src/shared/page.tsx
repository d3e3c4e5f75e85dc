import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { app } from "./state";

export function render(title: string, content: ReactNode): void {
  createRoot(app).render(
    <>
      <h1>{title}</h1>
      {content}
    </>,
  );
}
