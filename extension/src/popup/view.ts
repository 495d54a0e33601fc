// Gathers what the popup shows.
import { diagnose } from "../ui/connection";
import { loadPolicy } from "../ui/policy";
import { request } from "../ui/requests";
import type { Question } from "../worker/approvals";
import type { Lease } from "../worker/leases";
import type { Entry, Pause } from "../worker/owner";
import type { SessionView, TabView } from "./sessions";

/** As the host's `Terms` record. */
interface Terms {
  safe: boolean;
  readOnly: boolean;
  allow: string[][];
}

interface Kept {
  leases?: Lease[];
  terms?: { session: string; terms: Terms }[];
}

interface OfThisRun {
  leasesSaved?: boolean;
  pauses?: Pause[];
  questions?: Question[];
}

export type View = Awaited<ReturnType<typeof gather>>;

export async function gather() {
  const [diagnosis, policy, kept, run, tabs] = await Promise.all([
    diagnose(),
    loadPolicy(),
    chrome.storage.local.get<Kept>(["leases", "terms"]),
    chrome.storage.session.get<OfThisRun>(["leasesSaved", "pauses", "questions"]),
    chrome.tabs.query({}),
  ]);
  const leases = run.leasesSaved ? (kept.leases ?? []).filter((lease) => !lease.ended) : [];
  const paused = (run.pauses ?? []).map((pause) => pause.session);
  const names = [...new Set([...leases.map((lease) => lease.session), ...paused])];
  const recent = await recentActions(names);
  const sessions = names.map((name): SessionView => {
    const lease = leases.find((each) => each.session === name);
    return {
      name,
      kind: lease ? (lease.bound ? "bound" : "owned") : "released",
      paused: paused.includes(name),
      limits: limitsOf(kept.terms?.find((each) => each.session === name)?.terms),
      tabs: tabs.map(describe).filter((tab) => lease?.tabs.includes(tab.id)),
      recent: recent.filter((entry) => entry.session === name),
    };
  });
  const here = await thisTab();
  const isFree = !leases.some((lease) => lease.tabs.includes(here?.id ?? -1));
  const canBind =
    here && isFree && diagnosis.state === "connected" && /^https?:/.test(here.url ?? "");
  return {
    diagnosis,
    allPaused: policy.paused,
    questions: run.questions?.length ?? 0,
    sessions,
    bindable: canBind ? describe(here) : undefined,
  };
}

/** Opened as a page of its own, the popup would be the active tab, so `?tab=` can name one. */
async function thisTab(): Promise<chrome.tabs.Tab | undefined> {
  const named = new URLSearchParams(location.search).get("tab");
  const tabs = await chrome.tabs.query(named ? {} : { active: true, currentWindow: true });
  return tabs.find((tab) => !named || String(tab.id) === named);
}

/** The controls must work without the host, so a host that is gone or stuck holds nothing up. */
function recentActions(sessions: string[]): Promise<Entry[]> {
  const gaveUp = new Promise<Entry[]>((resolve) => setTimeout(resolve, 500, []));
  return Promise.race([request("recent", { sessions }).catch(() => []), gaveUp]);
}

function describe(tab: chrome.tabs.Tab): TabView {
  const site = URL.parse(tab.url ?? "")?.host || (tab.url ?? "").slice(0, 40);
  return { id: tab.id ?? -1, windowId: tab.windowId, title: tab.title || site, site };
}

function limitsOf(terms?: Terms): string[] {
  const sites = terms?.allow.at(-1)?.join(", ");
  return [terms?.safe && "Safe", terms?.readOnly && "Read-only", sites && `Only ${sites}`].filter(
    (limit) => typeof limit === "string",
  );
}
