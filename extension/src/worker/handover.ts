// Keeps each session's hand-over, so that it outlives the host, and shows the owner its panel.
import type { Look, Until } from "../lookout/main";
import { emit } from "./host";
import { fromOwnPage } from "./messages";
import { giveBackRoom, openPanel, type Room } from "./panel-window";

export type Outcome = "owner" | "condition" | "cancelled";

/** The host's `Handover` record, and where its panel is. The panel reads it from session storage. */
export interface Handover {
  id: string;
  session: string;
  tabId: number;
  task: "handover" | "pick" | "annotate";
  message: string;
  until: Until & { url?: string };
  outcome?: Outcome;
  panelId?: number;
  room?: Room;
}

/** What the panel sends when the owner presses Done or Cancel. */
export interface Answer {
  handover: string;
  outcome: Outcome;
}

declare const opencliLook: Look;

const PANEL = chrome.runtime.getURL("panel.html");

/** Runs one change at a time on the stored list, which it may edit in place. */
function withHandovers<T>(change: (all: Handover[]) => Promise<T>): Promise<T> {
  return navigator.locks.request("handovers", async () => {
    const { handovers = [] } = await chrome.storage.session.get<{ handovers?: Handover[] }>(
      "handovers",
    );
    return change(handovers);
  });
}

function save(handovers: Handover[]): Promise<void> {
  return chrome.storage.session.set({ handovers });
}

function begin(request: Handover): Promise<void> {
  return withHandovers(async (all) => {
    const others = all.filter((each) => each.session !== request.session);
    await save([...others, request]);
    const panel = await openPanel(`${PANEL}?id=${request.id}`, request.tabId, roomsInUse(others));
    await save([...others, { ...request, ...panel }]);
  });
}

function end(which: (each: Handover) => boolean, outcome: Outcome): Promise<void> {
  return withHandovers(async (all) => {
    const open = all.find((each) => !each.outcome && which(each));
    if (!open) return;
    // Notes are saved one by one, so closing their panel takes nothing back.
    open.outcome = open.task === "annotate" ? "owner" : outcome;
    await save(all);
    // Settled, not awaited for success: the owner may have closed either window.
    await Promise.allSettled([
      open.panelId !== undefined && chrome.windows.remove(open.panelId),
      open.room && giveBackRoom(open.room, roomsInUse(all)),
    ]);
    emit("handover.ended", open);
  });
}

function roomsInUse(all: Handover[]): Room[] {
  return all.flatMap((each) => (!each.outcome && each.room) || []);
}

async function forget({ id }: Handover): Promise<void> {
  await end((each) => each.id === id, "cancelled");
  await withHandovers((all) => save(all.filter((each) => each.id !== id)));
}

async function look({ tabId, until }: { tabId: number; until: Until }) {
  const allFrames = until.signedIn || (until.selector ?? until.text) !== undefined;
  const where = { target: { tabId, allFrames }, injectImmediately: true };
  await chrome.scripting.executeScript({ ...where, files: ["lookout.js"] });
  const frames = await chrome.scripting.executeScript({
    ...where,
    func: (asked: Until) => opencliLook(asked),
    args: [until],
  });
  const anywhere = (fact: "hasSelector" | "hasText" | "asksForOwner") =>
    frames.some((frame) => frame.result?.[fact]);
  return {
    url: "",
    ...frames.find((frame) => frame.frameId === 0)?.result,
    hasSelector: anywhere("hasSelector"),
    hasText: anywhere("hasText"),
    asksForOwner: anywhere("asksForOwner"),
  };
}

chrome.runtime.onMessage.addListener((answer: Answer, sender) => {
  if (fromOwnPage(sender) && answer.handover)
    void end((each) => each.id === answer.handover, answer.outcome);
});

chrome.windows.onRemoved.addListener(
  (windowId) => void end((each) => each.panelId === windowId, "cancelled"),
);

export const handoverOperations = {
  "handover.load": () => withHandovers(async (all) => all),
  "handover.begin": begin,
  "handover.end": ({ id, outcome }: { id: string; outcome: Outcome }) =>
    end((each) => each.id === id, outcome),
  "handover.forget": forget,
  "handover.look": look,
};
