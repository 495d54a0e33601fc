// Keeps the host's leases, so that they outlive it, and marks the leased tabs.
import { setAdrift } from "./adrift";
import { emit } from "./host";

/** As the host's `Lease` record. The extension's pages read `leases` from local storage. */
export interface Lease {
  session: string;
  bound: boolean;
  tabs: number[];
  current?: number;
  ended?: string;
}

let leases: Lease[] = [];
let sameBrowserRun = false;

// Session storage is empty after a restart of the browser, when stored tab ids mean nothing.
const loaded = Promise.all([
  chrome.storage.local.get<{ leases?: Lease[] }>("leases"),
  chrome.storage.session.get("leasesSaved"),
]).then(([local, session]) => {
  leases = local.leases ?? [];
  sameBrowserRun = session.leasesSaved === true;
});

export function liveLeases(): Lease[] {
  return sameBrowserRun ? leases.filter((lease) => !lease.ended) : [];
}

export function isLeased(tabId: number): boolean {
  return liveLeases().some((lease) => lease.tabs.includes(tabId));
}

/** The owner's stop, of one session or of all. It holds at once, with or without a host. */
export async function stopLeases(session?: string): Promise<void> {
  await loaded;
  const stopped = liveLeases().filter((lease) => (session ?? lease.session) === lease.session);
  const saved = save(
    leases.map((lease) => (stopped.includes(lease) ? { ...lease, ended: "owner_stopped" } : lease)),
  );
  emit("leases.stopped", { sessions: stopped.map((lease) => lease.session) });
  await saved;
}

async function save(next: Lease[]): Promise<void> {
  const before = leasedTabs();
  leases = next;
  sameBrowserRun = true;
  const after = leasedTabs();
  for (const tabId of before.symmetricDifference(after)) void mark(tabId, after.has(tabId));
  for (const tabId of after.difference(before)) void setAdrift(tabId, false);
  await Promise.all([
    chrome.storage.local.set({ leases }),
    chrome.storage.session.set({ leasesSaved: true }),
  ]);
}

function leasedTabs(): Set<number> {
  return new Set(liveLeases().flatMap((lease) => lease.tabs));
}

/** Settled, not awaited for success: the tab may be the one that has just closed. */
function mark(tabId: number, leased: boolean): Promise<unknown> {
  return Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text: leased ? "ON" : "" }),
    chrome.tabs.update(tabId, { autoDiscardable: !leased }),
  ]);
}

void chrome.action.setBadgeBackgroundColor({ color: "#c2410c" });
void chrome.action.setBadgeTextColor({ color: "#ffffff" });

// Chrome clears a tab's badge when it navigates.
chrome.webNavigation.onCommitted.addListener(({ tabId, frameId }) => {
  if (frameId === 0 && isLeased(tabId)) void mark(tabId, true);
});

export const leaseOperations = {
  "leases.load": async () => {
    await loaded;
    return { leases, sameBrowserRun };
  },
  "leases.save": (params: { leases: Lease[] }) => save(params.leases),
};
