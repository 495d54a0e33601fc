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
