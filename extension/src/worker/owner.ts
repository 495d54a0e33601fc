// The owner's controls: what the host reads of them, and what the owner's pages may ask.
import { diagnose } from "../ui/connection";
import { loadPolicy } from "../ui/policy";
import { type Answer, answer, ask, showQuestions } from "./approvals";
import { applyFences, fence, fencePopUps } from "./fences";
import { emit } from "./host";
import { liveLeases, stopLeases } from "./leases";
import { fromOwnPage } from "./messages";

/** The pages read `pauses` from session storage. It outlasts the session's own `unbind`. */
export interface Pause {
  session: string;
  tabs: number[];
}

/** As the host's `history.Entry`. */
export interface Entry {
  time: string;
  session: string;
  command: string;
  args?: string;
  target?: string;
  outcome: string;
}

interface HostReply {
  id: number;
  result?: unknown;
  error?: string;
}

const awaited = new Map<number, (reply: HostReply) => void>();
let lastId = 0;

// The page bundle runs as a content script, and by default those can write to local storage.
void chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });

async function loadPauses(): Promise<Pause[]> {
  return (await chrome.storage.session.get<{ pauses?: Pause[] }>("pauses")).pauses ?? [];
}

async function loadSettings() {
  const [policy, pauses] = await Promise.all([loadPolicy(), loadPauses()]);
  return { policy, pauses };
}

/** Under a lock, so that the host hears of changes in their order. */
function pushSettings(): Promise<void> {
  return navigator.locks.request("settings", async () => {
    const settings = await loadSettings();
    emit("owner.changed", settings);
    if (settings.policy.paused) answer({}, "deny");
    for (const { session } of settings.pauses) answer({ session }, "deny");
  });
}

async function pause({ session, paused }: { session: string; paused: boolean }): Promise<void> {
  const others = (await loadPauses()).filter((each) => each.session !== session);
  const tabs = liveLeases().find((lease) => lease.session === session)?.tabs ?? [];
  await chrome.storage.session.set({ pauses: paused ? [...others, { session, tabs }] : others });
}

async function stop({ session }: { session?: string }): Promise<void> {
  answer({ session }, "deny");
  await stopLeases(session);
  const pauses = (await loadPauses()).filter((each) => (session ?? each.session) !== each.session);
  await chrome.storage.session.set({ pauses });
}

async function askHost<R>(name: string, params: object): Promise<R> {
  if ((await diagnose()).state !== "connected") throw new Error("opencli is not connected.");
  const id = ++lastId;
  const replied = new Promise<HostReply>((resolve) => awaited.set(id, resolve));
  emit(name, { id, params });
  const { result, error } = await replied;
  awaited.delete(id);
  if (error) throw new Error(error);
  return result as R;
}

/** Nothing that the last host asked or was asked will be answered. */
function connectionChanged(): void {
  answer({}, "deny");
  for (const [id, settle] of awaited) settle({ id, error: "opencli is not connected." });
}

/** Shows the first-run page only if something is missing, so a working setup opens no tab. */
async function welcomeIfStuck(): Promise<void> {
  await navigator.locks.request("welcome", async () => {
    const { welcomed } = await chrome.storage.local.get("welcomed");
    const { state } = await diagnose();
    if (welcomed || state === "connecting") return;
    await chrome.storage.local.set({ welcomed: true });
    if (state !== "connected") await chrome.tabs.create({ url: "welcome.html" });
  });
}

const ownerRequests = {
  bind: (params: { session: string; tabId: number }) => askHost<object>("owner.bind", params),
  recent: (params: { sessions: string[] }) => askHost<Entry[]>("owner.recent", params),
  answer: ({ id, given }: { id: string; given: Answer }) => answer({ id }, given),
  showQuestions: (_: object) => showQuestions(),
  pause,
  stop,
};

export type OwnerRequests = typeof ownerRequests;

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  if (!fromOwnPage(sender) || !Object.hasOwn(ownerRequests, message?.owner)) return false;
  const handle = ownerRequests[message.owner as keyof OwnerRequests];
  Promise.try(() => handle(message.params as never) as unknown).then(
    (result) => respond({ result }),
    (error) => respond({ error: error.message }),
  );
  return true;
});

chrome.storage.onChanged.addListener((changes) => {
  if (changes.policy || changes.pauses) void pushSettings();
  if (changes.leases) void applyFences();
  if (changes.connection) {
    connectionChanged();
    void welcomeIfStuck();
  }
});

chrome.commands.onCommand.addListener((command) => {
  if (command === "stop-all") void stop({});
});

export const ownerOperations = {
  "owner.load": () =>
    navigator.locks.request("settings", async () => ({
      settings: await loadSettings(),
      terms: (await chrome.storage.local.get("terms")).terms ?? [],
    })),
  "owner.saveTerms": ({ terms }: { terms: unknown[] }) => chrome.storage.local.set({ terms }),
  "owner.profile": () => chrome.storage.local.get("profileId"),
  "owner.reply": (reply: HostReply) => awaited.get(reply.id)?.(reply),
  "owner.ask": ask,
  "owner.withdraw": (which: { id?: string; session?: string }) => answer(which, "deny"),
  "owner.fence": fence,
  "owner.fencePopUps": fencePopUps,
};
