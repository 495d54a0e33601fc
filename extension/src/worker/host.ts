// The native port: Chrome starts a host for it, and a new one whenever it is opened again.
const HOST_NAME = "opencli.host";
const RETRY_MS = [0, 200, 500, 1000, 2000, 2000, 2000, 5000, 5000, 10_000];
/** A host that lived this long did not fail at its start, so the next one is tried at once. */
const HEALTHY_MS = 3000;

export type Operations = Record<string, (params: never) => unknown>;

export type Connection =
  | { state: "connecting" }
  | { state: "connected"; hostVersion: string }
  | { state: "version_mismatch"; hostVersion: string }
  | { state: "disconnected"; reason: string };

interface Request {
  id: number;
  name: string;
  params: unknown;
}

/** A base64 slice of a request that was over Chrome's 1 MiB limit. */
interface Part {
  part: string;
  last: boolean;
}

let port: chrome.runtime.Port | undefined;
let failures = 0;

/** Tells the host of something. It is dropped if there is no host. */
export function emit(event: string, params: object): void {
  port?.postMessage({ event, params });
}

export async function greet({ hostVersion }: { hostVersion: string }) {
  const extensionVersion = chrome.runtime.getManifest().version;
  const agreed = hostVersion === extensionVersion;
  if (agreed) failures = 0;
  show({ state: agreed ? "connected" : "version_mismatch", hostVersion });
  const browser = /(Edg|OPR|Chrome)\/\d+/.exec(navigator.userAgent)?.[0] ?? "";
  return { id: await profileId(), extensionVersion, browser };
}

export function connect(operations: Operations, onLost: () => void): void {
  const open = () => {
    if (port) return;
    const opened = chrome.runtime.connectNative(HOST_NAME);
    const since = Date.now();
    port = opened;
    opened.onMessage.addListener(joiningParts((request) => answer(opened, operations, request)));
    opened.onDisconnect.addListener(() => {
      show({ state: "disconnected", reason: chrome.runtime.lastError?.message ?? "" });
      port = undefined;
      onLost();
      if (Date.now() - since > HEALTHY_MS) failures = 0;
      const delay = RETRY_MS[failures++];
      if (delay !== undefined) setTimeout(open, delay);
    });
  };
  // An idle worker is stopped with its timers; these two events start it again.
  chrome.runtime.onStartup.addListener(open);
  chrome.alarms.onAlarm.addListener(open);
  void chrome.alarms.create("reconnect", { periodInMinutes: 0.5 });
  show({ state: "connecting" });
  open();
}

/** The extension's pages read this from session storage. */
function show(connection: Connection): void {
  void chrome.storage.session.set({ connection });
}

async function answer(to: chrome.runtime.Port, operations: Operations, request: Request) {
  const { id, name, params } = request;
  try {
    const operation = operations[name];
    if (!operation) throw new Error(`The extension has no operation ${name}`);
    const result = (await operation(params as never)) ?? {};
    // This throws for a result over 64 MiB, which becomes the error reply.
    if (port === to) to.postMessage({ id, result });
  } catch (error) {
    const text = error instanceof Error ? error.message : String(error);
    if (port === to) to.postMessage({ id, error: text });
  }
}

function joiningParts(handle: (request: Request) => void): (message: Request | Part) => void {
  const decoder = new TextDecoder();
  let text = "";
  return (message) => {
    if (!("part" in message)) return handle(message);
    const bytes = Uint8Array.from(atob(message.part), (char) => char.charCodeAt(0));
    text += decoder.decode(bytes, { stream: !message.last });
    if (message.last) {
      const whole = text;
      text = "";
      handle(JSON.parse(whole));
    }
  };
}

async function profileId(): Promise<string> {
  const stored = await chrome.storage.local.get<{ profileId?: string }>("profileId");
  if (stored.profileId) return stored.profileId;
  const profileId = crypto.randomUUID().slice(0, 8);
  await chrome.storage.local.set({ profileId });
  return profileId;
}
