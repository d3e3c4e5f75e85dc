import "simple-keyboard/build/css/index.css";
import { SimpleKeyboard } from "simple-keyboard";
import { app, record } from "./shared/state";

app.innerHTML = `<h1>Kiosk</h1><div class="simple-keyboard"></div>`;

new SimpleKeyboard({ onChange: (typed: string) => record(`You typed ${typed}`, { typed }) });
