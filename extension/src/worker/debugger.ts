// Relays the DevTools protocol, for leased tabs only.
import { emit } from "./host";
import { isLeased, stopLeases } from "./leases";

interface Session {
  tabId: number;
  sessionId?: string;
}

interface WithBundle {
  opencli?: { standDown(until: number): void };
}

const attached = new Set<number>();

export function send({ tabId, sessionId }: Session, method: string, params: object) {
  if (!isLeased(tabId)) throw new Error("Debugger is not attached: the tab is not leased");
  return chrome.debugger.sendCommand({ tabId, sessionId }, method, { ...params });
}

async function attach(tabId: number): Promise<void> {
  if (!isLeased(tabId)) throw new Error("Debugger is not attached: the tab is not leased");
  // An attachment outlives the worker or host that made it, and would refuse the new one.
  await detach(tabId);
  await chrome.debugger.attach({ tabId }, "1.3");
  attached.add(tabId);
  if (!isLeased(tabId)) await detach(tabId);
}

async function detach(tabId: number): Promise<void> {
  attached.delete(tabId);
  // It rejects only if there was no attachment, which is what is wanted.
  await Promise.allSettled([chrome.debugger.detach({ tabId })]);
}

/** Ends the page bundle's guards without the debugger. Not awaited, as the page may be stuck. */
function standDown(tabId: number, until: number): void {
  void Promise.allSettled([
    chrome.scripting.executeScript({
      target: { tabId, allFrames: true },
      injectImmediately: true,
      func: (time: number) => (globalThis as WithBundle).opencli?.standDown(time),
      args: [until],
    }),
  ]);
}

function letGo(tabId: number): Promise<void> {
  standDown(tabId, Date.now());
  return detach(tabId);
}

/** With no host, nothing would resume a paused frame or request. */
export function detachAll(): void {
  for (const tabId of attached) void letGo(tabId);
}

chrome.debugger.onEvent.addListener(({ tabId, sessionId }, method, params) => {
  if (tabId === undefined) return;
  if (attached.has(tabId))
    emit("debugger.event", { tabId, sessionId, method, params: params ?? {} });
});

chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
  if (tabId === undefined) return;
  attached.delete(tabId);
  if (reason === "canceled_by_user") void stopLeases();
  else emit("debugger.detached", { tabId });
});

export const debuggerOperations = {
  "debugger.attach": ({ tabId }: Session) => attach(tabId),
  "debugger.detach": ({ tabId }: Session) => letGo(tabId),
  "debugger.standDown": ({ tabId, until }: Session & { until: number }) => standDown(tabId, until),
  "debugger.send": (call: Session & { method: string; params: object }) =>
    send(call, call.method, call.params),
};
