const UNDO_MS = 150;

/** Resolves after the page's own `setTimeout(..., 0)` callbacks that are already due. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Resolves after the next frame's callbacks. Chrome gives no frames to a frame that is out of view. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

/** Returns a test of whether the page has since asked for a timer or an animation frame. */
export function watchDeferredWork(): (ourTimers: number) => boolean {
  const before = handlesGiven();
  return (ourTimers) => handlesGiven() !== before + 2 + ourTimers;
}

/** All worlds of a document draw their timer and frame handles from the same two counters. */
function handlesGiven(): number {
  const [timer, frame] = [setTimeout(() => {}), requestAnimationFrame(() => {})];
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  return timer + frame;
}

/** Follows something that was just set while the page's timers may undo it, for a short while. */
export async function watchForUndo(isKept: () => boolean): Promise<void> {
  const leaving = new AbortController();
  navigation.addEventListener("navigate", () => leaving.abort(), { signal: leaving.signal });
  const end = performance.now() + UNDO_MS;
  while (isKept() && !leaving.signal.aborted && performance.now() < end)
    await new Promise((resolve) => setTimeout(resolve, 10));
  leaving.abort();
}
