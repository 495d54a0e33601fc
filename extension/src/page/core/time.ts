const UNDO_MS = 150;

let ourHandles = 0;

/** Resolves after the page's own `setTimeout(..., 0)` callbacks that are already due. */
export function nextTask(): Promise<void> {
  ourHandles++;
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
export function watchDeferredWork(): () => boolean {
  const before = handlesOfThePage();
  return () => handlesOfThePage() !== before;
}

/** All worlds of a document draw their timer and frame handles from the same two counters. */
function handlesOfThePage(): number {
  const [timer, frame] = [setTimeout(() => {}), requestAnimationFrame(() => {})];
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  ourHandles += 2;
  return timer + frame - ourHandles;
}

/** Call it before setting a value, and await what it returns before reading the value back. */
export function watchReaction(): (isKept: () => boolean) => Promise<void> {
  const pageHasDeferred = watchDeferredWork();
  let leaving = false;
  const note = (event: NavigateEvent) => {
    leaving ||= !event.destination.sameDocument;
  };
  navigation.addEventListener("navigate", note);
  return async (isKept) => {
    navigation.removeEventListener("navigate", note);
    // A framework puts a refused value back by the next task.
    if (!leaving) await (pageHasDeferred() ? watchForUndo(isKept) : nextTask());
  };
}

/** Follows something that was just set while the page's timers may undo it, for a short while. */
export function watchForUndo(isKept: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const deadline = performance.now() + UNDO_MS;
    const end = () => {
      clearInterval(timer);
      navigation.removeEventListener("navigate", end);
      resolve();
    };
    const timer = setInterval(() => (isKept() && performance.now() < deadline) || end(), 10);
    // At once, or the document could be gone before it has answered.
    navigation.addEventListener("navigate", end);
  });
}
