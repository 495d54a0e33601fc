// Has Chrome block what a leased tab may not load. The host works out which sites those are.
import { isLeased, liveLeases } from "./leases";

type Condition = chrome.declarativeNetRequest.RuleCondition;
type Rule = Omit<chrome.declarativeNetRequest.Rule, "id">;

/** As the host's `Fence` record. */
interface Fence {
  sections: { priority: number; open: boolean; port: number; hosts: string[] }[];
}

interface Fences {
  tabId: number;
  documents: Fence;
  requests: Fence;
}

/** A pop-up has no id until its request is on its way, so it is known by not being known. */
interface PopUps {
  knownTabs: number[];
  openers: string[];
  timer: ReturnType<typeof setTimeout>;
}

/** How long after a click Chrome still lets the page open a window. */
const GESTURE_MS = 5000;

const fences = new Map<number, Fences>();
const popUps = new Map<number, PopUps>();
let applying: Promise<unknown> = Promise.resolve();

export function fence(wanted: Fences): Promise<void> {
  fences.set(wanted.tabId, wanted);
  return applyFences();
}

export async function fencePopUps({ tabId }: { tabId: number }): Promise<void> {
  const [tabs, frames] = await Promise.all([
    chrome.tabs.query({}),
    chrome.webNavigation.getAllFrames({ tabId }),
  ]);
  clearTimeout(popUps.get(tabId)?.timer);
  popUps.set(tabId, {
    knownTabs: tabs.flatMap((tab) => tab.id ?? []),
    openers: (frames ?? []).flatMap((frame) => URL.parse(frame.url)?.hostname || []),
    timer: setTimeout(() => {
      popUps.delete(tabId);
      void applyFences();
    }, GESTURE_MS),
  });
  await applyFences();
}

/** Replaces all rules, one change at a time. A tab's rules go with its lease. */
export function applyFences(): Promise<void> {
  const applied = Promise.allSettled([applying]).then(async () => {
    const old = await chrome.declarativeNetRequest.getSessionRules();
    for (const tabId of fences.keys()) if (!isLeased(tabId)) fences.delete(tabId);
    const addRules = [...fences.values()]
      .flatMap(rulesOf)
      .map((rule, index) => ({ ...rule, id: index + 1 }));
    if (old.length + addRules.length === 0) return;
    await chrome.declarativeNetRequest.updateSessionRules({
      removeRuleIds: old.map((rule) => rule.id),
      addRules,
    });
  });
  applying = applied;
  return applied;
}

function rulesOf({ tabId, documents, requests }: Fences): Rule[] {
  const rules = [
    ...toRules(documents, {
      tabIds: [tabId],
      resourceTypes: ["main_frame", "sub_frame", "object"],
    }),
    ...toRules(requests, { tabIds: [tabId], resourceTypes: ["xmlhttprequest"] }),
  ];
  const awaited = popUps.get(tabId);
  if (!awaited?.openers.length) return rules;
  const ofOthers = liveLeases().flatMap((lease) => (lease.tabs.includes(tabId) ? [] : lease.tabs));
  return rules.concat(
    toRules(documents, {
      excludedTabIds: [...new Set([...awaited.knownTabs, ...ofOthers])],
      initiatorDomains: [...new Set(awaited.openers)],
      resourceTypes: ["main_frame"],
    }),
  );
}

function toRules({ sections }: Fence, scope: Condition): Rule[] {
  return sections.map(({ priority, open, port, hosts }) => ({
    priority,
    action: { type: open ? "allow" : "block" },
    condition: {
      ...scope,
      requestDomains: hosts.length > 0 ? hosts : undefined,
      regexFilter: port ? `^https?://[^/]*:${port}/` : undefined,
      urlFilter: port ? undefined : "|http",
    },
  }));
}
