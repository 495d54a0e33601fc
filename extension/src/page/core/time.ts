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

/**
 * Returns a function that resolves once the page has run what it has put off since now. After real
 * input, Chrome holds timers back until the next frame, so that is waited for only if there are any.
 */
export function watchDeferredWork(): (anyway?: () => boolean) => Promise<void> {
  const before = handlesGiven();
  return async (anyway) => {
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    if (handlesGiven() !== before + 2 || anyway?.()) await nextTask();
  };
}

/** All worlds of a document draw their timer and frame handles from the same two counters. */
function handlesGiven(): number {
  const [timer, frame] = [setTimeout(() => {}), requestAnimationFrame(() => {})];
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  return timer + frame;
}
