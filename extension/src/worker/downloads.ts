// Finds the downloads that leased tabs began, and empties a site's cache. The host is never told of
// the owner's other downloads.

/** As the host's `DownloadStarts.Start`. Without a name, it is a link that opened a new tab. */
interface Start {
  url: string;
  at: number;
  name?: string;
}

/** How long before the tab's event Chrome may have dated a download. */
const EARLY_MS = 5000;
/** How long a new tab's server may take to answer with a file. */
const LATE_MS = 120_000;
const URL_COMPARED = 1000;

async function match({ starts, reported }: { starts: Start[]; reported: number[] }) {
  const earliest = Math.min(...starts.map((start) => start.at)) - EARLY_MS;
  const items = await chrome.downloads.search({ startedAfter: new Date(earliest).toISOString() });
  const taken = new Set(reported);
  return starts.flatMap((start, index) => {
    const lag = (item: chrome.downloads.DownloadItem) => Date.parse(item.startTime) - start.at;
    // An announced download exists by then; a new tab's can only come later.
    const [from, to] = start.name === undefined ? [-50, LATE_MS] : [-EARLY_MS, 1000];
    const [item] = items
      .filter((each) => !taken.has(each.id) && lag(each) >= from && lag(each) <= to)
      .filter((each) => [each.url, each.finalUrl].some((url) => cut(url) === start.url))
      .sort((one, other) => Math.abs(lag(one)) - Math.abs(lag(other)));
    if (!item) return [];
    taken.add(item.id);
    return [{ ...item, url: cut(item.url), finalUrl: cut(item.finalUrl), start: index }];
  });
}

function cut(url: string): string {
  return url.slice(0, URL_COMPARED);
}

export const downloadOperations = {
  "downloads.match": match,
  "cache.clear": ({ origins }: { origins: [string, ...string[]] }) =>
    chrome.browsingData.removeCache({ origins }),
};
