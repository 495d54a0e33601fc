// Docks a panel beside a tab's window. Over the page it would hide a part of it, and would drop
// behind the window at the owner's first click.
const PANEL_WIDTH = 340;
const MIN_BROWSER_WIDTH = 640;
/** A window manager rounds sizes, and adds its frame to them. */
const SLACK = 24;

interface Bounds {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A window as it was before it was narrowed for a panel. */
export interface Room {
  windowId: number;
  state: chrome.windows.Window["state"];
  bounds: Bounds;
}

/** Brings the tab forward with the panel beside it, and leaves the keyboard with the tab. */
export async function openPanel(url: string, tabId: number, inUse: Room[]) {
  const { windowId } = await chrome.tabs.get(tabId);
  await chrome.tabs.update(tabId, { active: true });
  const { state, left = 0, top = 0, width = 0, height = 0 } = await raise(windowId);
  const bounds = { left, top, width, height };
  const room =
    inUse.find((each) => each.windowId === windowId) ??
    (width >= MIN_BROWSER_WIDTH + PANEL_WIDTH ? { windowId, state, bounds } : undefined);
  if (room) await chrome.windows.update(windowId, { state: "normal" });
  const panel = await chrome.windows.create({
    url,
    type: "popup",
    focused: false,
    width: PANEL_WIDTH,
  });
  const lefts = room ? [room.bounds.left + narrowed(room)] : [left + width, left - PANEL_WIDTH];
  if (room) await move(windowId, [{ ...room.bounds, width: narrowed(room) }]);
  if (panel?.id !== undefined)
    await move(
      panel.id,
      lefts.map((each) => ({ ...bounds, left: each, width: PANEL_WIDTH })),
    );
  await raise(windowId);
  return { panelId: panel?.id, room };
}

/** Widens the window again, unless another panel needs the room or the owner has resized it. */
export async function giveBackRoom(room: Room, inUse: Room[]): Promise<void> {
  if (inUse.some((each) => each.windowId === room.windowId)) return;
  const { width = 0, state } = await chrome.windows.get(room.windowId);
  if (state !== "normal" || Math.abs(width - narrowed(room)) > SLACK) return;
  const wasSized = room.state === "maximized" || room.state === "fullscreen";
  await chrome.windows.update(
    room.windowId,
    wasSized ? { state: room.state } : { width: room.bounds.width },
  );
}

function narrowed(room: Room): number {
  return room.bounds.width - PANEL_WIDTH;
}

function raise(windowId: number): Promise<chrome.windows.Window> {
  return chrome.windows.update(windowId, { focused: true });
}

/** To the first place that Chrome accepts. It refuses one that lies mostly off the screen. */
async function move(windowId: number, [place, ...rest]: Bounds[]): Promise<void> {
  if (place) await chrome.windows.update(windowId, place).catch(() => move(windowId, rest));
}
