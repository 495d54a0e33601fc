// Lists the elements that match, without choosing one.
import { nameOf, roleOf } from "../core/aria";
import { withLooks } from "../core/look";
import { refOf } from "../core/refs";
import { clip, squash } from "../core/text";
import { queryAll } from "../locate/css";
import { findAll, type Locator } from "../locate/semantic";
import { compoundOf } from "./compound";
import { textOf } from "./get";
import { attributesOf } from "./markup";

const LISTED_ATTRIBUTES =
  "id class name type placeholder aria-label title href value role data-testid".split(" ");
const ATTRIBUTE_MAX = 500;

interface Search {
  css?: string;
  locator?: Locator;
  limit: number;
  textMax: number;
  reveal: boolean;
}

export function find({ css, locator, limit, textMax, reveal }: Search) {
  return withLooks(() => {
    const matches = locator ? findAll(locator).map(({ element }) => element) : queryAll(css ?? "");
    return {
      count: matches.length,
      entries: matches.slice(0, limit).map((element) => entryOf(element, textMax, reveal)),
    };
  });
}

function entryOf(element: Element, textMax: number, reveal: boolean) {
  const [role, name] = [roleOf(element), nameOf(element)];
  const { text, visible } = textOf(element, textMax, reveal);
  const attributes = Object.entries(attributesOf(element, reveal)).filter(([key]) =>
    LISTED_ATTRIBUTES.includes(key),
  );
  return {
    attrs: Object.fromEntries(attributes.map(([key, value]) => [key, clip(value, ATTRIBUTE_MAX)])),
    compound: compoundOf(element, reveal),
    name: role && name && name !== squash(text) ? clip(name, textMax) : undefined,
    ref: refOf(element, role, name),
    role,
    tag: element.localName,
    text: clip(squash(text), textMax),
    visible,
  };
}
