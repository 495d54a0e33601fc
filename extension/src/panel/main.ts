// The window beside a tab that the owner has. It is the extension's own page, so neither the site
// nor a session can read it or press its buttons.
import { byId } from "../ui/dom";
import type { Answer, Handover, Outcome } from "../worker/handover";
import { Annotating } from "./annotating";
import { Overlays } from "./overlays";

const HEADINGS = { handover: "Your turn", pick: "Pick an element", annotate: "Leave notes" };

function answer({ id }: Handover, outcome: Outcome): void {
  void chrome.runtime.sendMessage({ handover: id, outcome } satisfies Answer);
}

function present(request: Handover): void {
  document.title = `${HEADINGS[request.task]} · opencli`;
  byId("heading").textContent = HEADINGS[request.task];
  byId("session").textContent = request.session;
  byId("message").textContent = request.message;
  byId("request").hidden = request.message === "";
  for (const part of document.querySelectorAll<HTMLElement>("[data-for]")) {
    part.hidden = !part.dataset.for?.includes(request.task);
  }
  const { url, selector, text, signedIn } = request.until;
  byId("by-itself").hidden = !(url || selector || text || signedIn);
}

/** The site is named by the browser, so that the owner can check it against the agent's words. */
function followSite(tabId: number): void {
  const show = ({ url }: chrome.tabs.Tab) => {
    byId("site").textContent = url ? new URL(url).host || url : "";
  };
  void chrome.tabs.get(tabId).then(show);
  chrome.tabs.onUpdated.addListener((id, _change, tab) => id === tabId && show(tab));
  byId("show-tab").onclick = async () => {
    const tab = await chrome.tabs.update(tabId, { active: true });
    if (tab) await chrome.windows.update(tab.windowId, { focused: true });
  };
}

function start(request: Handover): void {
  const done = () => answer(request, "owner");
  const cancel = () => answer(request, "cancelled");
  present(request);
  followSite(request.tabId);
  byId("cancel").onclick = cancel;
  byId("done").onclick = done;
  if (request.task === "pick") {
    const overlays = new Overlays(request.tabId, (report) =>
      report.kind === "chosen" ? done() : cancel(),
    );
    overlays.show({ mode: "pick", marks: [] });
  } else if (request.task === "annotate") {
    const annotating = new Annotating(request.tabId, done);
    byId("done").onclick = () => annotating.finish();
  }
}

void chrome.storage.session.get<{ handovers?: Handover[] }>("handovers").then(({ handovers }) => {
  const id = new URLSearchParams(location.search).get("id");
  const request = handovers?.find((each) => each.id === id && !each.outcome);
  // The browser can restore this window after a restart, when nobody is asking any more.
  if (request) start(request);
  else close();
});
