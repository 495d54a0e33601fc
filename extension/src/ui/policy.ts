// The owner's policy. Only the extension's own pages and its worker can reach the storage.
export type Admission = "allow" | "ask" | "deny";

export interface SiteRule {
  site: string;
  admission: Admission;
  readOnly: boolean;
}

/** As the host's `Policy` record. */
export interface Policy {
  version: 1;
  paused: boolean;
  otherSites: Admission;
  sites: SiteRule[];
  safeMode: boolean;
  askBeforeWrites: boolean;
  credentialExport: boolean;
  exportAnywhere: boolean;
  uploadFolders: string[];
}

const DEFAULTS: Policy = {
  version: 1,
  paused: false,
  otherSites: "allow",
  sites: [],
  safeMode: false,
  askBeforeWrites: false,
  credentialExport: true,
  exportAnywhere: false,
  uploadFolders: [],
};

export async function loadPolicy(): Promise<Policy> {
  const { policy } = await chrome.storage.local.get<{ policy?: Policy }>("policy");
  return { ...DEFAULTS, ...policy };
}

/** Under a lock, since the popup and several options pages can be open at once. */
export async function changePolicy(change: (policy: Policy) => Partial<Policy>): Promise<void> {
  await navigator.locks.request("policy", async () => {
    const policy = await loadPolicy();
    await chrome.storage.local.set({ policy: { ...policy, ...change(policy) } });
  });
}

/** Reads a host, `*.host` or any URL on it, and writes it as Chrome does. */
export function parseSite(text: string): string | undefined {
  const bare = text.trim().replace(/^(https?:\/\/)?(\*?\.)?/i, "");
  const url = /^[^/]*:\/\/|\s/.test(bare) ? null : URL.parse(`http://${bare}`);
  const host = url?.hostname.replace(/\.$/, "") ?? "";
  if (!url || !/^([\w-]{1,63}(\.[\w-]{1,63})*|\[[\da-f:]+\])$/.test(host)) return undefined;
  return ["", "0", "443"].includes(url.port) ? host : `${host}:${url.port}`;
}
