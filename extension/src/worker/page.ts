// Gets the page bundle into a tab's frames.
import { send } from "./debugger";

interface OfTab {
  tabId: number;
}

declare const PAGE_BUNDLE: string;

/** Running anything in a frame makes this extension's world there, which the debugger then lists. */
async function enterFrames({ tabId, allFrames }: OfTab & { allFrames: boolean }): Promise<void> {
  // Where Chrome refuses (a blank tab, an error page), the host makes a world of its own.
  await Promise.allSettled([
    chrome.scripting.executeScript({
      target: { tabId, allFrames },
      injectImmediately: true,
      func: () => {},
    }),
  ]);
}

async function removeForeignFrames({ tabId }: OfTab): Promise<number> {
  const frames = await chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    injectImmediately: true,
    func: removeFromDocument,
  });
  return frames.reduce((sum, frame) => sum + (frame.result ?? 0), 0);
}

/** Runs in the page, so it can use nothing outside itself. */
function removeFromDocument(): number {
  let removed = 0;
  const roots: ParentNode[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
      if (shadow) roots.push(shadow);
      const source = element.matches("iframe, frame, embed") ? element.getAttribute("src") : null;
      if (source?.startsWith("chrome-extension://")) {
        element.remove();
        removed++;
      }
    }
  }
  return removed;
}

export const pageOperations = {
  "page.enterFrames": enterFrames,
  "page.removeForeignFrames": removeForeignFrames,
  "page.mayReadFiles": () => chrome.extension.isAllowedFileSchemeAccess(),
  "page.loadBundle": (world: OfTab & { sessionId?: string; uniqueContextId: string }) =>
    send(world, "Runtime.evaluate", {
      expression: PAGE_BUNDLE,
      uniqueContextId: world.uniqueContextId,
    }),
};
