// What the panel and the overlay in each frame say to each other. The overlay only reports which
// element was pressed: the words of a note are typed in the panel, out of the page's reach.
import type { Anchor } from "../page/pointing/anchor";

export const OVERLAY_PORT = "overlay";

/** The CSS properties that the owner can try out, and `text` for an element's own words. */
export const TWEAKABLE = {
  text: "Text",
  color: "Colour",
  "background-color": "Background",
  "font-size": "Size",
  "font-weight": "Weight",
  "font-family": "Font",
  padding: "Padding",
  "border-radius": "Corners",
  opacity: "Opacity",
};

export type Property = keyof typeof TWEAKABLE;
export type Look = Partial<Record<Property, string>>;

export interface Tweak {
  property: Property;
  from: string;
  to: string;
}

export interface Mark {
  id: string;
  number: number;
  anchor: Anchor;
  tweaks: Tweak[];
  faded: boolean;
  editing: boolean;
}

/** All that an overlay should show. It is sent whole after each change. */
export interface View {
  mode: "pick" | "annotate" | "browse";
  marks: Mark[];
}

export type Report =
  | { kind: "chosen"; anchor: Anchor; look: Look }
  | { kind: "reopened"; id: string }
  | { kind: "escape" };
