// Keeps an overlay in each of the tab's documents, across reloads and frames that come late.
import { OVERLAY_PORT, type Report, type View } from "../overlay/protocol";

export class Overlays {
  private readonly ports = new Map<string, chrome.runtime.Port>();
  private view: View = { mode: "browse", marks: [] };

  constructor(
    private readonly tabId: number,
    private readonly onReport: (report: Report) => void,
  ) {
    const enter = ({ documentId }: { documentId: string }) =>
      this.enter(documentId).catch(() => {
        // The document has gone, or is one that Chrome keeps extensions out of.
      });
    chrome.webNavigation.onCommitted.addListener((frame) => frame.tabId === tabId && enter(frame));
    void chrome.webNavigation.getAllFrames({ tabId }).then((frames) => frames?.map(enter));
  }

  show(view: View): void {
    this.view = view;
    for (const port of this.ports.values()) port.postMessage(view);
  }

  private async enter(documentId: string): Promise<void> {
    const target = { tabId: this.tabId, documentIds: [documentId] };
    await chrome.scripting.executeScript({ target, files: ["overlay.js"] });
    if (this.ports.has(documentId)) return;
    const port = chrome.tabs.connect(this.tabId, { name: OVERLAY_PORT, documentId });
    this.ports.set(documentId, port);
    port.onMessage.addListener(this.onReport);
    port.onDisconnect.addListener(() => {
      // Read, or Chrome logs the end of a page as an unchecked error.
      void chrome.runtime.lastError;
      this.ports.delete(documentId);
    });
    port.postMessage(this.view);
  }
}
