// The toolbar popup: who holds which tab, what they did, and the ways to stop them.
import { getDomainWithoutSuffix } from "tldts";
import { byId, h, redraw } from "../ui/dom";
import { changePolicy } from "../ui/policy";
import { request } from "../ui/requests";
import { sessionCard } from "./sessions";
import { gather, type View } from "./view";

/** Recent actions are fetched while the popup is open, so that commands pay nothing for them. */
const REFRESH_MS = 1000;

const name = byId<HTMLInputElement>("name");
let shown: View | undefined;

function refresh(): Promise<void> {
  return navigator.locks.request("popup", async () => {
    const view = await gather();
    if (JSON.stringify(view) !== JSON.stringify(shown)) draw(view);
    shown = view;
  });
}

function draw(view: View): void {
  const { diagnosis, sessions, allPaused, bindable } = view;
  Object.assign(byId("connection"), {
    textContent: diagnosis.label,
    className: `pill ${diagnosis.tone}`,
  });
  redraw(byId("notices"), notices(view));
  byId("bind").hidden = !bindable;
  if (bindable && bindable.id !== shown?.bindable?.id) {
    byId("this-tab").textContent = bindable.title;
    name.value = suggestName(bindable.site, view);
    if (!shown) name.select();
  }
  redraw(
    byId("sessions"),
    sessions.length > 0
      ? sessions.map((session) => sessionCard(session, allPaused))
      : [h("li", { className: "empty muted" }, "No agent is using this browser.")],
  );
  byId("pause-all").textContent = allPaused ? "Resume all" : "Pause all";
  byId<HTMLButtonElement>("stop-all").disabled = sessions.length === 0 && view.questions === 0;
}

function notices({ diagnosis, questions, allPaused }: View) {
  const review = () => request("showQuestions", {});
  return [
    diagnosis.problem &&
      h(
        "section",
        { className: "card stack" },
        h("p", {}, diagnosis.problem),
        h("pre", {}, diagnosis.cure),
        h("a", { key: "setup", href: "welcome.html", target: "_blank" }, "Setup steps"),
      ),
    questions > 0 &&
      h(
        "section",
        { className: "card row" },
        h(
          "p",
          { className: "grow" },
          questions === 1
            ? "An agent is waiting for you."
            : `${questions} requests are waiting for you.`,
        ),
        h("button", { key: "review", className: "primary small", onclick: review }, "Review"),
      ),
    allPaused &&
      h("p", { className: "card warn" }, "All agents are paused, and no new one can start."),
  ];
}

/** A name that is not in use, since binding would take it from its session. */
function suggestName(site: string, { sessions }: View): string {
  const base = getDomainWithoutSuffix(site) ?? "tab";
  let suggestion = base;
  for (let n = 2; sessions.some((session) => session.name === suggestion); n++)
    suggestion = `${base}${n}`;
  return suggestion;
}

byId("bind").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!shown?.bindable) return;
  byId("error").textContent = "";
  try {
    await request("bind", { session: name.value, tabId: shown.bindable.id });
    await refresh();
    byId("sessions").focus();
  } catch (error) {
    byId("error").textContent = (error as Error).message;
  }
});
byId("options").addEventListener("click", () => chrome.runtime.openOptionsPage());
byId("pause-all").addEventListener("click", () =>
  changePolicy(({ paused }) => ({ paused: !paused })),
);
byId("stop-all").addEventListener("click", () => request("stop", {}));

void chrome.commands.getAll().then((commands) => {
  const shortcut = commands.find((command) => command.name === "stop-all")?.shortcut;
  Object.assign(byId("shortcut"), { textContent: shortcut, hidden: !shortcut });
});
chrome.storage.onChanged.addListener(refresh);
setInterval(refresh, REFRESH_MS);
void refresh();
