// Attributes and HTML, with the secrets in them masked.
import { isSecret } from "../core/aria";
import { clip, squash } from "../core/text";
import { shadowRootOf } from "../core/tree";
import { liveValue, MASK } from "../core/value";
import { onTarget } from "../locate/resolve";
import { compoundOf, masked } from "./compound";

const TOKEN_META = /csrf|xsrf|token|nonce/i;
const FIELDS = "input, textarea";
const MAY_HOLD_SECRET = `${FIELDS}, meta, [value], [srcdoc], template`;
/** JSON readers commonly stop at 1,000 levels, and each element takes two. */
const MAX_TREE_DEPTH = 400;
const MAX_TREE_NODES = 100_000;

export function attributesOf(element: Element, reveal: boolean): Record<string, string> {
  const secret = !reveal && holdsSecret(element);
  const typed = secret ? (liveValue(element) ?? "") : "";
  // Some pages copy what is typed into an attribute of their own.
  const tells = (name: string, value: string) =>
    value !== "" &&
    (/value|^content$/.test(name) ||
      (name.startsWith("data-") && typed !== "" && value.includes(typed)));
  return Object.fromEntries(
    element.getAttributeNames().map((name) => {
      // Not `attributes`, which in a form is any field of that name.
      const value = element.getAttribute(name) ?? "";
      if (name === "srcdoc" && !reveal) return [name, documentWithoutSecrets(value)];
      return [name, secret && tells(name, value) ? MASK : value];
    }),
  );
}

function holdsSecret(element: Element): boolean {
  if (element instanceof HTMLMetaElement) return TOKEN_META.test(element.name);
  // A component's attribute is the value of the field that it wraps.
  const wrapped = element.hasAttribute("value") && shadowRootOf(element)?.querySelector(FIELDS);
  return isSecret(wrapped || element);
}

export const html = onTarget((element, { max, reveal }: { max: number; reveal: boolean }) => {
  const whole = (reveal ? element : withoutSecrets(element)).outerHTML;
  return { html: max > 0 ? whole.slice(0, max).toWellFormed() : whole, total: whole.length };
});

function withoutSecrets(root: Element): Element {
  const originals = holders(root);
  if (!originals.some((each) => each.hasAttribute("srcdoc") || holdsSecret(each))) return root;
  // A document without a window runs no constructor and loads no picture.
  const copy = document.implementation.createHTMLDocument().importNode(root, true);
  for (const [i, twin] of holders(copy).entries()) {
    const original = originals[i];
    if (!original) continue;
    for (const [name, value] of Object.entries(attributesOf(original, false))) {
      if (value !== twin.getAttribute(name)) twin.setAttribute(name, value);
    }
    if (twin.localName === "textarea" && twin.textContent && isSecret(original))
      twin.textContent = MASK;
  }
  return copy;
}

/** With the content of templates, which is printed although no selector reaches it. */
function holders(top: Element): Element[] {
  return [top, ...top.querySelectorAll(MAY_HOLD_SECRET)].flatMap((each) =>
    each instanceof HTMLTemplateElement ? [...each.content.children].flatMap(holders) : [each],
  );
}

function documentWithoutSecrets(markup: string): string {
  const root = new DOMParser().parseFromString(markup, "text/html").documentElement;
  const copy = withoutSecrets(root);
  return copy === root ? markup : copy.outerHTML;
}

interface TreeLimits {
  depth?: number;
  childrenMax?: number;
  textMax?: number;
  reveal: boolean;
}

/** In document order with depths, as the protocol drops deeply nested data. */
export const htmlTree = onTarget((root, limits: TreeLimits) => {
  const { childrenMax = Infinity, textMax = Infinity, reveal } = limits;
  const deepest = Math.min(limits.depth ?? Infinity, MAX_TREE_DEPTH);
  const tree = { nodes: [] as object[], cutByDepth: false, childrenDropped: 0, textsCut: 0 };
  const stack = [{ element: root, depth: 0 }];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { element, depth } = top;
    const own = squash(
      [...element.childNodes].map((node) => (node instanceof Text ? node.data : "")).join(""),
    );
    const text = clip(masked(element, own, reveal), textMax);
    if (own.length > textMax) tree.textsCut++;
    tree.nodes.push({
      depth,
      tag: element.localName,
      attrs: attributesOf(element, reveal),
      text,
      compound: compoundOf(element, reveal),
    });
    const count = element.childElementCount;
    const kept =
      depth < deepest
        ? Math.min(count, childrenMax, MAX_TREE_NODES - tree.nodes.length - stack.length)
        : 0;
    if (depth < deepest) tree.childrenDropped += count - kept;
    else tree.cutByDepth ||= count > 0;
    const children = [...element.childNodes].filter((node) => node instanceof Element);
    for (const child of children.slice(0, Math.max(0, kept)).reverse())
      stack.push({ element: child, depth: depth + 1 });
  }
  return tree;
});
