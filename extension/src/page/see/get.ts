// Facts about one element.
import { withLooks } from "../core/look";
import { OPAQUE, seenText } from "../core/seen-text";
import { isSeen, sightForReading } from "../core/sight";
import { liveValue } from "../core/value";
import { onTarget } from "../locate/resolve";
import { masked } from "./compound";
import { attributesOf } from "./markup";

const USUAL_STYLES =
  `display visibility opacity position z-index width height margin padding border color background-color
  font-family font-size font-weight line-height text-align overflow cursor pointer-events`.split(
    /\s+/,
  );

/** Of a hidden element, the text that it would show. Reading stops soon after the limit. */
export function textOf(
  element: Element,
  limit: number,
  reveal: boolean,
): { text: string; visible: boolean } {
  return withLooks(() => {
    const visible = isSeen(element);
    if (element instanceof HTMLTextAreaElement)
      return { text: masked(element, element.value, reveal).trim(), visible };
    if (element instanceof HTMLSelectElement)
      return { text: [...element.options].map((option) => option.label).join("\n"), visible };
    if (OPAQUE.has(element.localName) && !visible)
      return { text: element.textContent.trim(), visible };
    return { text: seenText(sightForReading(element), { limit }), visible };
  });
}

export const getText = onTarget((element, { max, reveal }: { max: number; reveal: boolean }) => {
  const { text, visible } = textOf(element, max || Infinity, reveal);
  const truncated = max > 0 && text.length > max;
  return { value: truncated ? text.slice(0, max).toWellFormed() : text, visible, truncated };
});

export const getValue = onTarget((element, { reveal }: { reveal: boolean }) => {
  const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const value =
    liveValue(field) ??
    ("value" in field && !field.matches("li, form") ? String(field.value) : null);
  return { value: value === null ? null : masked(field, value, reveal) };
});

export const getAttributes = onTarget((element, { reveal }: { reveal: boolean }) => ({
  value: attributesOf(element, reveal),
}));

export const getStyle = onTarget((element, { properties }: { properties: string[] }) => {
  const style = getComputedStyle(element);
  const names = properties.length > 0 ? properties : USUAL_STYLES;
  const dashed = (name: string) =>
    name.startsWith("--") ? name : name.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase();
  return {
    value: Object.fromEntries(names.map((name) => [name, style.getPropertyValue(dashed(name))])),
    unknown: names.filter((name) => !CSS.supports(dashed(name), "inherit")),
  };
});

export const getBox = onTarget((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { box: { left, top, right, bottom }, visible: isSeen(element) };
});
