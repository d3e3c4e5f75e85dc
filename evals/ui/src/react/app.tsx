// A React app with planted faults, built for React 18 and 19: a callback that defeats memo, and a boundary that never resolves.

import { Component, createContext, lazy, memo, Suspense, useContext, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

const Theme = createContext("light");
Theme.displayName = "Theme";

const Reviews = lazy(() => new Promise<never>(() => {}));

const Row = memo(function Row({ name, onPick }: { name: string; onPick: () => void }) {
  return <li onClick={onPick}>{name}</li>;
});

const Footer = memo(function Footer() {
  return <footer>{useContext(Theme)}</footer>;
});

class Badge extends Component<{ label: string }, { seen: number }> {
  state = { seen: 7 };
  render() {
    return <b>{this.props.label}</b>;
  }
}

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- The token is there for an inspector to find.
function Login(_: { apiToken: string }) {
  const [typed, setTyped] = useState("planted-password");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {}, [typed]);
  return <input ref={field} type="password" value={typed} onChange={(event) => setTyped(event.target.value)} />;
}

function Shop() {
  const [count, setCount] = useState(0);
  return (
    <Theme.Provider value="dark">
      <button onClick={() => setCount(count + 1)}>Add {count}</button>
      <ul>
        {["rye", "spelt", "wheat"].map((name) => (
          <Row key={name} name={name} onPick={() => {}} />
        ))}
      </ul>
      <Login apiToken="planted-token" />
      <Suspense fallback={<p>Loading reviews</p>}>
        <Reviews />
      </Suspense>
      <Suspense>
        <Badge label="new" />
      </Suspense>
      <Footer />
    </Theme.Provider>
  );
}

createRoot(document.getElementById("app") as HTMLElement).render(<Shop />);
