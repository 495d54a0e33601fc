// One card for each session.
import { h } from "../ui/dom";
import { request } from "../ui/requests";
import type { Entry } from "../worker/owner";

export interface TabView {
  id: number;
  windowId: number;
  title: string;
  site: string;
}

export interface SessionView {
  name: string;
  /** A paused session that has let go of its tabs stays listed, so that it can be resumed. */
  kind: "bound" | "owned" | "released";
  paused: boolean;
  limits: string[];
  tabs: TabView[];
  recent: Entry[];
}

export function sessionCard(session: SessionView, allPaused: boolean): HTMLElement {
  const { name, kind, paused } = session;
  const button = (key: string, label: string, onclick: () => void) =>
    h(
      "button",
      { key: `${key} ${name}`, className: `small ${key}`, ariaLabel: `${label} ${name}`, onclick },
      label,
    );
  return h(
    "li",
    { className: "card stack" },
    h(
      "div",
      { className: "row" },
      h("h2", { className: "clip", title: name }, name),
      (paused || allPaused) && h("span", { className: "pill warn" }, "Paused"),
      h("span", { className: "grow" }),
      button("pause", paused ? "Resume" : "Pause", () =>
        request("pause", { session: name, paused: !paused }),
      ),
      kind !== "released" &&
        button("stop", kind === "bound" ? "Unbind" : "Close", () =>
          request("stop", { session: name }),
        ),
    ),
    ...session.tabs.map(tabButton),
    session.limits.length > 0 &&
      h(
        "p",
        { className: "row" },
        ...session.limits.map((limit) =>
          h("span", { className: "pill clip", title: limit }, limit),
        ),
      ),
    session.recent.length > 0 &&
      h("ol", { className: "actions", ariaLabel: "Recent actions" }, ...session.recent.map(action)),
  );
}

function tabButton(tab: TabView): HTMLElement {
  const onclick = async () => {
    await chrome.tabs.update(tab.id, { active: true });
    await chrome.windows.update(tab.windowId, { focused: true });
  };
  return h(
    "button",
    { key: `tab ${tab.id}`, className: "tab", title: "Go to this tab", onclick },
    h("span", { className: "clip" }, tab.title),
    h("span", { className: "clip muted" }, tab.site),
  );
}

function action({ time, command, args, target, outcome }: Entry): HTMLElement {
  const what = target ?? args ?? "";
  const clock = new Date(time).toLocaleTimeString([], { timeStyle: "medium", hourCycle: "h23" });
  const result = outcome === "ok" ? "done" : outcome === "policy_denied" ? "refused" : "failed";
  return h(
    "li",
    {},
    h("time", { className: "muted", dateTime: time }, clock),
    h("span", { className: "clip", title: what }, h("strong", {}, command), ` ${what}`),
    h("span", { className: outcome === "ok" ? "muted" : "bad", title: outcome }, result),
  );
}
