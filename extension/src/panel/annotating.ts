// The list of this page's notes, and which of them is being edited.
import { changes, deleteNotes, FORMAT, type Note, notesOn, saveNote } from "../notes/store";
import type { Report } from "../overlay/protocol";
import { byId, h, redraw } from "../ui/dom";
import { captionOf, Editor } from "./editor";
import { Overlays } from "./overlays";

export class Annotating {
  private url = "";
  private notes: Note[] = [];
  private steps = Promise.resolve();
  private readonly overlays: Overlays;
  private readonly browse = byId<HTMLInputElement>("browse");
  private readonly editor = new Editor({
    changed: () => this.showMarks(),
    save: () => this.step(() => this.keepDraft()),
    discard: () => this.step(() => this.editor.close()),
    remove: ({ id }) => this.step(() => deleteNotes([id]).then(() => this.editor.close())),
  });

  constructor(
    private readonly tabId: number,
    private readonly done: () => void,
  ) {
    this.overlays = new Overlays(tabId, (report) => this.step(() => this.hear(report)));
    const refresh = () => this.step(() => {});
    chrome.tabs.onUpdated.addListener((id, change) => id === tabId && change.url && refresh());
    changes.onmessage = refresh;
    this.browse.onchange = refresh;
    refresh();
  }

  finish(): void {
    this.step(() => this.keepDraft().then(this.done));
  }

  /** Runs the owner's actions in order, and shows the result of each, or why it failed. */
  private step(action: () => unknown): void {
    this.steps = this.steps.then(async () => {
      try {
        byId("problem").textContent = "";
        await action();
        await this.load();
      } catch (error) {
        byId("problem").textContent = `That was not saved: ${error}`;
      }
    });
  }

  private async hear(report: Report): Promise<void> {
    if (report.kind === "escape") return this.editor.draft ? this.keepDraft() : this.done();
    await this.keepDraft();
    await this.load();
    const note =
      report.kind === "chosen"
        ? this.blankNote(report)
        : this.notes.find((each) => each.id === report.id);
    if (!note) return;
    this.editor.open(note);
    await chrome.windows.update(chrome.windows.WINDOW_ID_CURRENT, { focused: true });
  }

  private blankNote({ anchor, look }: Pick<Note, "anchor" | "look">): Note {
    return {
      format: FORMAT,
      id: crypto.randomUUID(),
      origin: new URL(this.url).origin,
      url: this.url,
      number: Math.max(0, ...this.notes.map((note) => note.number)) + 1,
      anchor,
      look,
      text: "",
      tweaks: [],
      images: [],
      revision: 0,
      delivered: false,
    };
  }

  /** Moving on saves what was written, so that no stray click loses it. */
  private async keepDraft(): Promise<void> {
    const { draft, edited } = this.editor;
    if (draft && edited) {
      const empty = draft.text.trim() === "" && draft.tweaks.length + draft.images.length === 0;
      await (empty ? deleteNotes([draft.id]) : saveNote(draft));
    }
    this.editor.close();
  }

  private async load(): Promise<void> {
    this.url = (await chrome.tabs.get(this.tabId)).url ?? "about:blank";
    this.notes = (await notesOn(new URL(this.url).origin)).filter((note) => note.url === this.url);
    const listed = this.notes.filter((note) => note.id !== this.editor.draft?.id);
    redraw(
      byId("notes"),
      listed.map((note) => this.row(note)),
    );
    this.showMarks();
  }

  private showMarks(): void {
    const { draft } = this.editor;
    const shown = this.notes.filter((note) => note.id !== draft?.id);
    if (draft?.url === this.url) shown.push(draft);
    this.overlays.show({
      mode: this.browse.checked ? "browse" : "annotate",
      marks: shown.map(({ id, number, anchor, tweaks, delivered }) => ({
        id,
        number,
        anchor,
        tweaks,
        faded: delivered,
        editing: id === draft?.id,
      })),
    });
  }

  private row(note: Note): HTMLElement {
    const onclick = () => this.step(() => this.hear({ kind: "reopened", id: note.id }));
    const facts = [
      ...note.tweaks.map(({ property, from, to }) => `${property}: ${from} → ${to}`),
      ...(note.images.length > 0
        ? [`${note.images.length} image${note.images.length > 1 ? "s" : ""}`]
        : []),
    ];
    return h(
      "li",
      {},
      h(
        "button",
        { className: "note card", key: note.id, onclick },
        h(
          "span",
          { className: "row" },
          h("span", { className: "number" }, String(note.number)),
          h("span", { className: "grow clip muted" }, captionOf(note)),
          note.delivered && h("span", { className: "pill good" }, "Read"),
        ),
        h("span", { className: "words" }, note.text),
        ...facts.map((fact) => h("small", { className: "muted" }, fact)),
      ),
    );
  }
}
