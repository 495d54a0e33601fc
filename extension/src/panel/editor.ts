// The form for one note: its words, its images and its tweaks.
import type { Note } from "../notes/store";
import { type Property, TWEAKABLE } from "../overlay/protocol";
import { byId, h, redraw } from "../ui/dom";

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
const MAX_IMAGES = 10;
const MAX_IMAGE_MB = 20;

interface Actions {
  changed(): void;
  save(): void;
  discard(): void;
  remove(note: Note): void;
}

export function captionOf({ anchor }: Note): string {
  return anchor.name ? `${anchor.role} “${anchor.name}”` : anchor.role;
}

export class Editor {
  draft: Note | undefined;
  edited = false;
  private readonly form = byId<HTMLFormElement>("editor");
  private readonly words = byId<HTMLTextAreaElement>("words");

  constructor(private readonly actions: Actions) {
    this.words.oninput = () => this.edit({ text: this.words.value });
    this.form.onsubmit = (event) => {
      event.preventDefault();
      actions.save();
    };
    this.form.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") actions.discard();
      if (event.key === "Enter" && event.target === this.words && !event.shiftKey) {
        event.preventDefault();
        this.form.requestSubmit();
      }
    };
    this.form.onpaste = (event) => this.attach([...(event.clipboardData?.files ?? [])]);
    byId("discard").onclick = actions.discard;
    byId("delete").onclick = () => this.draft && actions.remove(this.draft);
  }

  open(note: Note): void {
    this.draft = note;
    this.edited = false;
    this.words.value = note.text;
    byId("number").textContent = String(note.number);
    byId("caption").textContent = captionOf(note);
    byId("delete").hidden = note.revision === 0;
    byId<HTMLDetailsElement>("tweaking").open = note.tweaks.length > 0;
    const properties = (Object.keys(TWEAKABLE) as Property[]).filter((each) => note.look[each]);
    redraw(
      byId("tweaks"),
      properties.map((property) => this.tweakField(note, property)),
    );
    this.showImages();
    this.form.hidden = false;
    this.words.focus();
  }

  close(): void {
    this.draft = undefined;
    this.form.hidden = true;
  }

  private edit(change: Partial<Note>): void {
    if (!this.draft) return;
    this.draft = { ...this.draft, ...change };
    this.edited = true;
    if (change.tweaks) this.actions.changed();
    if (change.images) this.showImages();
  }

  private attach(files: File[]): void {
    if (!this.draft || files.length === 0) return;
    const images = [...this.draft.images, ...files];
    const fit = images.every(
      ({ type, size }) => IMAGE_TYPE.test(type) && size <= MAX_IMAGE_MB * 2 ** 20,
    );
    const accepted = fit && images.length <= MAX_IMAGES;
    if (accepted) this.edit({ images });
    byId("problem").textContent = accepted
      ? ""
      : `A note takes up to ${MAX_IMAGES} PNG, JPEG, GIF or WebP images of ${MAX_IMAGE_MB} MB each.`;
  }

  private showImages(): void {
    const images = this.draft?.images ?? [];
    const thumbnails = images.map((image, i) => {
      const src = URL.createObjectURL(image);
      const onclick = () => this.edit({ images: images.toSpliced(i, 1) });
      return h(
        "button",
        { type: "button", title: `Remove image ${i + 1}`, onclick },
        h("img", { src, alt: "", onload: () => URL.revokeObjectURL(src) }),
      );
    });
    redraw(byId("images"), thumbnails);
  }

  private tweakField(note: Note, property: Property): HTMLElement {
    const from = note.look[property] ?? "";
    const value = note.tweaks.find((tweak) => tweak.property === property)?.to ?? from;
    const field = h("input", {
      name: property,
      value,
      placeholder: from,
      className: "grow",
      spellcheck: false,
    });
    const swatch =
      property.endsWith("color") &&
      h("input", { type: "color", value: hexOf(value), ariaLabel: `Choose ${property}` });
    const apply = () => {
      const to = field.value.trim() || from;
      const valid = property === "text" || CSS.supports(property, to);
      field.setCustomValidity(valid ? "" : `This is not a value for ${property}.`);
      if (!valid) return;
      if (swatch) swatch.value = hexOf(to);
      const others = this.draft?.tweaks.filter((tweak) => tweak.property !== property) ?? [];
      this.edit({ tweaks: to === from ? others : [...others, { property, from, to }] });
    };
    field.oninput = apply;
    if (swatch) {
      swatch.oninput = () => {
        field.value = swatch.value;
        apply();
      };
    }
    return h(
      "label",
      { className: "row" },
      h("span", { className: "muted" }, TWEAKABLE[property]),
      field,
      swatch,
    );
  }
}

/** A colour input takes only hex, to which a canvas converts any opaque colour. */
function hexOf(color: string): string {
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = color;
  return String(context.fillStyle).startsWith("#") ? String(context.fillStyle) : "#ffffff";
}
