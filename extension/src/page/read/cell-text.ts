// The text of a cell or list item, on one line.
import { isSecret } from "../core/aria";
import { type Look, lookOf } from "../core/look";
import { seenText } from "../core/seen-text";
import { type Sight, showsBox, sightOf, sightWithin } from "../core/sight";
import { squash } from "../core/text";
import { parentOf } from "../core/tree";
import { MASK } from "../core/value";

/** Keyed by look, so that an entry lasts as long as the page stands still. */
const sights = new WeakMap<Look, Sight>();

/** For many elements with the same ancestors, inside `withLooks`. */
export function sharedSight(element: Element): Sight {
  const parent = parentOf(element);
  if (!parent) return sightOf(element);
  const look = lookOf(parent);
  const around = sights.get(look) ?? sharedSight(parent);
  sights.set(look, around);
  return sightWithin(around, element);
}

/** Fields give what they show. An element with nothing but pictures gives their `alt`. */
export function cellText(element: Element): string {
  const sight = sharedSight(element);
  const read = (standIn: typeof shownValue) => {
    const own = standIn(element);
    if (own !== undefined) return showsBox(sight) ? squash(own) : "";
    return squash(seenText(sight, { limit: Number.POSITIVE_INFINITY, standIn }));
  };
  return (
    read(shownValue) ||
    read((each) => (each instanceof HTMLImageElement ? each.alt : shownValue(each)))
  );
}

function shownValue(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement))
    return undefined;
  if (/^(checkbox|radio)$/.test(element.type)) return element.matches(":checked") ? "[x]" : "";
  return isSecret(element) && element.value ? MASK : element.value;
}
