// Tabs of ours that no lease holds, because they are new or closing. The next host closes any left.
const PREFIX = "adrift:";

export function setAdrift(tabId: number, adrift: boolean): Promise<void> {
  return adrift
    ? chrome.storage.session.set({ [PREFIX + tabId]: true })
    : chrome.storage.session.remove(PREFIX + tabId);
}

export async function tabsAdrift(): Promise<number[]> {
  return Object.keys(await chrome.storage.session.get())
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => Number(key.slice(PREFIX.length)));
}
