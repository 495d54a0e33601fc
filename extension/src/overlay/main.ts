// Injected into each frame while the owner picks or annotates. It lasts as long as the panel's
// connection to it, and then leaves the page as it was.
import { forgetRows } from "../page/core/fingerprint";
import { anchorOf } from "../page/pointing/anchor";
import { Layer } from "./layer";
import { Marks } from "./marks";
import { Pointer } from "./pointer";
import { OVERLAY_PORT, type Report, type View } from "./protocol";
import { lookOf } from "./tweaks";

function serve(port: chrome.runtime.Port): void {
  const report = (message: Report) => port.postMessage(message);
  const lifetime = new AbortController();
  const layer = new Layer();
  const marks = new Marks();
  const pointer = new Pointer(layer, lifetime.signal, {
    escape: () => report({ kind: "escape" }),
    reopen: (id) => report({ kind: "reopened", id }),
    choose(element) {
      const id = marks.idOf(element);
      if (id) return report({ kind: "reopened", id });
      if (pointer.mode === "pick") globalThis.opencliPicked = element;
      forgetRows();
      report(
        marks.untweaked(() => ({
          kind: "chosen",
          anchor: anchorOf(element),
          look: lookOf(element),
        })),
      );
    },
  });
  let frame = 0;
  const draw = () => {
    if (lifetime.signal.aborted) return;
    layer.draw(pointer.hovered, marks.placed());
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
  const retry = setInterval(() => marks.findLate(), 500);
  const leave = () => {
    lifetime.abort();
    clearInterval(retry);
    marks.show([]);
    layer.remove();
  };
  globalThis.opencliPicked = undefined;
  port.onMessage.addListener((view: View) => {
    pointer.mode = view.mode;
    marks.show(view.marks);
    draw();
  });
  port.onDisconnect.addListener(leave);
  // A page that is kept for the Back button hears of no disconnection.
  addEventListener("pagehide", leave, { signal: lifetime.signal });
}

// The world outlives a panel, and the next one injects this again.
if (!Object.hasOwn(globalThis, "opencliOverlay")) {
  Object.assign(globalThis, { opencliOverlay: true });
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name === OVERLAY_PORT) serve(port);
  });
}
