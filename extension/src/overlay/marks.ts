// Keeps each note on its element, with its tweaks applied.
import { forgetRows } from "../page/core/fingerprint";
import { type Anchor, follow, search } from "../page/pointing/anchor";
import type { Mark } from "./protocol";
import { applyTweaks } from "./tweaks";

/** A search reads the whole page, so only every so many tries is one. */
const TRIES_PER_SEARCH = 6;

export class Marks {
  private marks: Mark[] = [];
  private readonly elements = new Map<string, Element>();
  private undos: (() => void)[] = [];
  private tries = 0;

  show(marks: Mark[]): void {
    const known = new Set(this.marks.map((mark) => mark.id));
    const editing = this.marks.find((mark) => mark.editing)?.id;
    this.marks = marks;
    this.find(
      marks.filter((mark) => !known.has(mark.id)),
      search,
    );
    const opened = this.placed().find(([mark]) => mark.editing && mark.id !== editing);
    if (opened && known.has(opened[0].id)) opened[1].scrollIntoView({ block: "nearest" });
  }

  /** For elements that the page draws late, or draws again. */
  findLate(): void {
    const lost = this.marks.filter((mark) => !this.elements.get(mark.id)?.isConnected);
    if (lost.length > 0) this.find(lost, this.tries++ % TRIES_PER_SEARCH === 0 ? search : follow);
  }

  placed(): [Mark, Element][] {
    return this.marks.flatMap((mark): [Mark, Element][] => {
      const element = this.elements.get(mark.id);
      return element?.isConnected ? [[mark, element]] : [];
    });
  }

  idOf(element: Element): string | undefined {
    return this.placed().find(([, each]) => each === element)?.[0].id;
  }

  /** Reads the page as its author made it, since a tweak changes names and styles. */
  untweaked<T>(read: () => T): T {
    for (const undo of this.undos.toReversed()) undo();
    const result = read();
    this.undos = this.placed().map(([mark, element]) => applyTweaks(element, mark.tweaks));
    return result;
  }

  private find(marks: Mark[], locate: (anchor: Anchor) => Element | undefined): void {
    this.untweaked(() => {
      forgetRows();
      for (const mark of marks) {
        const element = locate(mark.anchor);
        if (element) this.elements.set(mark.id, element);
      }
    });
  }
}
