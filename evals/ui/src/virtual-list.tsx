import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, useState } from "react";
import { render } from "./shared/page";
import { record } from "./shared/state";

const parts = Array.from({ length: 10000 }, (_, n) => `Part ${String(n).padStart(4, "0")}`);

/** Like most apps, it keeps the window still and scrolls a pane. */
function Catalogue() {
  const pane = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState(parts);
  useEffect(() => {
    const debounce = setTimeout(() => setShown(parts.filter((part) => part.includes(query))), query ? 200 : 0);
    return () => clearTimeout(debounce);
  }, [query]);
  const rows = useVirtualizer({ count: shown.length, getScrollElement: () => pane.current, estimateSize: () => 40 });
  return (
    <>
      <input type="search" aria-label="Search parts" value={query} onChange={(event) => setQuery(event.target.value)} />
      <div ref={pane} style={{ height: "60vh", overflow: "auto" }}>
        <div style={{ height: rows.getTotalSize(), position: "relative" }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div key={shown[index]} style={{ position: "absolute", top: start }}>
              <button onClick={() => record(`Ordered ${shown[index]}`, { ordered: shown[index] })}>
                {shown[index]}
              </button>
            </div>
          ))}
        </div>
      </div>
    </>
  );
}

render("Parts", <Catalogue />);
