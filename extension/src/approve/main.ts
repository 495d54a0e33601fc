// The window in which the owner answers an agent's request, one at a time.
import { byId, h, redraw } from "../ui/dom";
import { request } from "../ui/requests";
import type { Answer, Question } from "../worker/approvals";

/** The window opens over whatever the owner was doing, so a click on its way must not approve. */
const ARMING_MS = 600;

let shown: Question | undefined;

async function refresh(): Promise<void> {
  const { questions = [] } = await chrome.storage.session.get<{ questions?: Question[] }>(
    "questions",
  );
  const [first] = questions;
  Object.assign(byId("waiting"), {
    hidden: questions.length < 2,
    textContent: `${questions.length - 1} more waiting`,
  });
  if (first?.id === shown?.id) return;
  shown = first;
  redraw(byId("question"), first ? describe(first) : []);
  redraw(byId("answers"), first ? buttons(first) : []);
  byId("question").focus();
}

function describe({ kind, session, site = "a blank page", command, element, details }: Question) {
  const rows: [string, string | HTMLElement][] = [
    ["Session", session],
    ["Command", h("strong", {}, command)],
  ];
  if (element) rows.push(["Element", h("strong", {}, element)]);
  for (const { label, value, secret } of details) {
    if (element && label === "target") continue;
    rows.push([label, secret ? h("details", {}, h("summary", {}, "Show"), value) : value]);
  }
  return [
    h(
      "h1",
      {},
      kind === "site" ? `Let an agent use ${site}?` : `Let an agent make a change on ${site}?`,
    ),
    kind === "site" &&
      h(
        "p",
        { className: "muted" },
        "It could use this site and its subdomains with your login until its session ends.",
      ),
    h(
      "dl",
      { className: "card" },
      ...rows.flatMap(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]),
    ),
  ];
}

function buttons({ id, kind }: Question): HTMLElement[] {
  const button = (given: Answer, label: string, className = "") =>
    h(
      "button",
      {
        id: given,
        className,
        disabled: given !== "deny",
        onclick: () => request("answer", { id, given }),
      },
      label,
    );
  const all =
    kind === "site"
      ? [button("deny", "Deny"), button("session", "Allow", "primary")]
      : [
          button("deny", "Deny"),
          button("session", "Allow all on this site"),
          button("once", "Allow once", "primary"),
        ];
  setTimeout(() => {
    for (const each of all) each.disabled = false;
  }, ARMING_MS);
  return all;
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && shown) void request("answer", { id: shown.id, given: "deny" });
});
chrome.storage.session.onChanged.addListener(refresh);
void refresh();
