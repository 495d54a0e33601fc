// Runs in frames that the session may not act in. Input goes by position and focus, not by frame.
const STARTS = ["pointerdown", "touchstart", "keydown", "beforeinput", "paste", "cut", "drop"];
/** These can arrive alone, as when Tab moves the focus into the frame. */
const SEQUELS = ["mousedown", "pointerup", "mouseup", "touchend", "keypress", "keyup"];
const CLICKS = ["click", "dblclick", "auxclick", "contextmenu"];

let lowered = new AbortController();
let wasHit = false;

function shield({ millis }: { millis: number }): boolean {
  unshield();
  lowered = new AbortController();
  const signal = AbortSignal.any([lowered.signal, AbortSignal.timeout(millis)]);
  for (const type of [...STARTS, ...SEQUELS, ...CLICKS]) {
    addEventListener(type, swallow, { capture: true, passive: false, signal });
  }
  return true;
}

/** Says whether any input was stopped. */
function unshield(): boolean {
  lowered.abort();
  const hit = wasHit;
  wasHit = false;
  return hit;
}

function swallow(event: Event): void {
  if (!event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  wasHit ||= STARTS.includes(event.type);
}

/** False where the fence has left Chrome's error page. */
function showsSite(): boolean {
  return location.protocol !== "chrome-error:";
}

export const ownerFunctions = { shield, unshield, showsSite };
