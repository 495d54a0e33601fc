// `page.keyboard` and `page.mouse`.
import { clickArgs, type Options, only, textOf, typeKeys } from "./arguments";
import { run } from "./host";
import { shaped } from "./shape";

export function keyboard(): object {
  const press = (key: string, options?: Options) => {
    only(options);
    run("keys", { key });
  };
  const insertText = (text: string) =>
    void run("cdp", { method: "Input.insertText", params: JSON.stringify({ text: textOf(text) }) });
  const type = (text: string, options?: Options) => typeKeys(text, options, press);
  return shaped("keyboard", {}, { press, type, insertText });
}

export function mouse(): object {
  let at = { x: 0, y: 0 };
  const click = (command: string) => (x: number, y: number, options?: Options) => {
    at = { x, y };
    run(command, { ...clickArgs(only(options, "button")), at: `${x},${y}` });
  };
  const button = (command: string) => (options?: Options) =>
    void run(command, { button: only(options, "button").button });
  const move = (x: number, y: number, options?: Options) => {
    for (let left = only(options, "steps").steps ?? 1; left > 0; left--) {
      at = { x: at.x + (x - at.x) / left, y: at.y + (y - at.y) / left };
      run("mouse move", at);
    }
  };
  const methods = {
    click: click("click"),
    dblclick: click("dblclick"),
    move,
    down: button("mouse down"),
    up: button("mouse up"),
    wheel: (dx: number, dy: number) => void run("mouse wheel", { dx, dy }),
  };
  return shaped("mouse", {}, methods);
}
