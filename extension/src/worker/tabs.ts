// The tab strip.
import { setAdrift, tabsAdrift } from "./adrift";
import { emit } from "./host";
import { isLeased } from "./leases";

interface OfTab {
  tabId: number;
}

const closing = new Map<number, () => void>();

async function describe(found: Promise<chrome.tabs.Tab[]>) {
  const [tabs, targets, [front]] = await Promise.all([
    found,
    chrome.debugger.getTargets(),
    chrome.tabs.query({ active: true, lastFocusedWindow: true }),
  ]);
  const targetIds = new Map(targets.map((target) => [target.tabId, target.id]));
  return tabs.map((tab) => ({
    id: tab.id,
    targetId: targetIds.get(tab.id) ?? String(tab.id),
    url: tab.url || tab.pendingUrl || "about:blank",
    title: tab.title ?? "",
    active: tab.active,
    front: tab.id === front?.id,
    discarded: tab.discarded,
    loading: tab.status === "loading",
    missingSize: tab.width
      ? undefined
      : { width: front?.width || 1280, height: front?.height || 800 },
  }));
}

/** A window without the focus may be covered, and Chrome then hides its tab too. */
async function isOnScreen({ tabId }: OfTab): Promise<boolean> {
  const { active, windowId } = await chrome.tabs.get(tabId);
  return active && (await chrome.windows.get(windowId)).focused;
}

async function create(): Promise<number | undefined> {
  const tabId = await openBlank();
  if (tabId !== undefined) await setAdrift(tabId, true);
  return tabId;
}

async function openBlank(): Promise<number | undefined> {
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  if (windows.length > 0) {
    return (await chrome.tabs.create({ url: "about:blank", active: false })).id;
  }
  return (await chrome.windows.create({ url: "about:blank", focused: false }))?.tabs?.[0]?.id;
}

async function bringForward({ tabId }: OfTab): Promise<void> {
  const tab = await chrome.tabs.update(tabId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}

/** Through the debugger if it can be: `tabs.remove` lets the page ask the owner "Leave site?". */
async function close({ tabId }: OfTab): Promise<void> {
  void setAdrift(tabId, true);
  const targetId = (await chrome.debugger.getTargets()).find((each) => each.tabId === tabId)?.id;
  if (!targetId) return setAdrift(tabId, false);
  const closed = new Promise<void>((resolve) => closing.set(tabId, resolve));
  try {
    await chrome.debugger.attach({ tabId }, "1.3");
    await chrome.debugger.sendCommand({ tabId }, "Target.closeTarget", { targetId });
    await closed;
  } catch {
    // This is rejected only if the tab has gone already.
    await Promise.allSettled([chrome.tabs.remove(tabId)]);
  } finally {
    closing.delete(tabId);
  }
}

chrome.tabs.onRemoved.addListener((tabId) => {
  closing.get(tabId)?.();
  void setAdrift(tabId, false);
  emit("tabs.closed", { tabId });
});
chrome.tabs.onReplaced.addListener((tabId, sourceTabId) =>
  emit("tabs.replaced", { tabId, sourceTabId }),
);
// `openerTabId` names the tab that was in front, not the background tab that opened this one.
chrome.webNavigation.onCreatedNavigationTarget.addListener(({ tabId, sourceTabId }) => {
  if (isLeased(sourceTabId)) emit("tabs.opened", { tabId, sourceTabId });
});

export const tabOperations = {
  "tabs.list": () => describe(chrome.tabs.query({})),
  "tabs.get": async ({ tabId }: OfTab) =>
    (await describe(Promise.all([chrome.tabs.get(tabId)])))[0],
  "tabs.isOnScreen": isOnScreen,
  "tabs.create": create,
  "tabs.close": close,
  "tabs.closeAdrift": async () => {
    for (const tabId of await tabsAdrift()) if (!isLeased(tabId)) void close({ tabId });
  },
  "tabs.bringForward": bringForward,
  "tabs.travel": ({ tabId, step }: OfTab & { step: number }) =>
    step < 0 ? chrome.tabs.goBack(tabId) : chrome.tabs.goForward(tabId),
  "tabs.reload": ({ tabId, bypassCache }: OfTab & { bypassCache: boolean }) =>
    chrome.tabs.reload(tabId, { bypassCache }),
  "tabs.navigate": async ({ tabId, url }: OfTab & { url: string }) => {
    await chrome.tabs.update(tabId, { url });
  },
};
