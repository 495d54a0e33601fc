// Finds what the page's CSS shows only while something is hovered.
import { lookOf } from "../core/look";
import { lineOf } from "../core/tree";

/** `skipped` means that there was no such rule; `error` that no style sheet could be read. */
export type HoverScan = "ok" | "truncated" | "skipped" | "error";

type Way = "display" | "visibility" | "opacity" | "geometry";

interface Reveal {
  /** The rule's selector, without its `:hover`. */
  revealed: string;
  /** The compound that `:hover` was on. */
  trigger: string;
  ways: Way[];
}

interface Scanned {
  /** How many top-level rules have been read. */
  read: number;
  reveals: Reveal[];
  complete: boolean;
}

const MAX_RULES_PER_CALL = 30_000;
const MAX_REVEALS = 512;
const HOVER = /(?<!\\):hover\b/g;
const COMPOUND = /((?:\\.|\[[^\]]*\]|\([^()]*\)|[^\s>+~,()\\])*?)(?<!\\):hover\b/;
const GEOMETRY =
  /^(left|right|top|bottom|(max-)?(height|width)|transform|scale|translate|clip(-path)?)$/;

const scans = new WeakMap<CSSStyleSheet, Scanned>();

/** The hover rules of one walk. Style sheets are read once, and again only where they grew. */
export class HoverRules {
  #byRoot = new Map<Node, { reveals: Reveal[]; any: string }>();
  #rulesLeft = MAX_RULES_PER_CALL;
  #readable = 0;
  #incomplete = false;

  get scan(): HoverScan {
    this.#of(document);
    if (this.#incomplete) return this.#readable > 0 ? "truncated" : "error";
    return this.#byRoot.values().some(({ reveals }) => reveals.length > 0) ? "ok" : "skipped";
  }

  /** For an element that cannot be seen: what to hover so that it can. */
  triggerOf(element: Element): Element | undefined {
    const { reveals, any } = this.#of(element.getRootNode() as Document | ShadowRoot);
    if (reveals.length === 0 || !element.matches(any)) return undefined;
    const way = wayHidden(element);
    for (const { revealed, trigger, ways } of reveals) {
      if (!ways.includes(way) || !element.matches(revealed)) continue;
      // Only a transparent element can be hovered itself.
      const found = candidates(element).find(
        (each) => (each !== element || way === "opacity") && each.matches(trigger),
      );
      if (
        found &&
        (found === element || !revealed.endsWith(trigger) || found.matches(revealed) === false)
      )
        return found;
    }
    return undefined;
  }

  #of(root: Document | ShadowRoot) {
    let rules = this.#byRoot.get(root);
    if (!rules) {
      const all = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) =>
        this.#read(sheet),
      );
      this.#incomplete ||= all.length > MAX_REVEALS;
      const reveals = all.slice(0, MAX_REVEALS);
      rules = { reveals, any: reveals.map(({ revealed }) => revealed).join(",") };
      this.#byRoot.set(root, rules);
    }
    return rules;
  }

  #read(sheet: CSSStyleSheet): Reveal[] {
    if (sheet.disabled) return [];
    let rules: CSSRuleList;
    try {
      rules = sheet.cssRules;
    } catch {
      // Another origin's sheet cannot be read.
      this.#incomplete = true;
      return [];
    }
    this.#readable++;
    let scanned = scans.get(sheet);
    if (!scanned || scanned.read > rules.length) scanned = { read: 0, reveals: [], complete: true };
    scans.set(sheet, scanned);
    for (; scanned.read < rules.length && this.#rulesLeft > 0; scanned.read++) {
      this.#collect(rules[scanned.read] as CSSRule, "", scanned);
    }
    this.#incomplete ||= scanned.read < rules.length || !scanned.complete;
    return scanned.reveals;
  }

  #collect(rule: CSSRule, outer: string, into: Scanned): void {
    this.#rulesLeft--;
    if (rule instanceof CSSImportRule && rule.styleSheet) {
      into.reveals.push(...this.#read(rule.styleSheet));
      into.complete &&= !this.#incomplete;
    }
    if (
      rule instanceof CSSMediaRule &&
      !/hover/.test(rule.conditionText) &&
      !matchMedia(rule.conditionText).matches
    )
      return;
    const own = rule instanceof CSSStyleRule ? rule.selectorText : "&";
    const selector = outer
      ? own.replaceAll("&", outer.includes(",") ? `:is(${outer})` : outer)
      : own;
    if ("style" in rule && selector.includes(":hover"))
      into.reveals.push(...revealsOf(selector, rule.style as CSSStyleDeclaration));
    if (!("cssRules" in rule) || rule instanceof CSSKeyframesRule) return;
    for (const inner of rule.cssRules as CSSRuleList)
      this.#collect(inner, selector === "&" ? "" : selector, into);
  }
}

function revealsOf(selectors: string, style: CSSStyleDeclaration): Reveal[] {
  const ways: Way[] = [];
  if (style.display && style.display !== "none") ways.push("display");
  if (style.visibility === "visible") ways.push("visibility");
  if (style.opacity && style.opacity !== "0") ways.push("opacity");
  if ([...style].some((property) => GEOMETRY.test(property))) ways.push("geometry");
  if (ways.length === 0) return [];
  return selectors.split(/(?<!\\),(?![^(]*\))/).flatMap((one) => {
    const compound = COMPOUND.exec(one);
    if (!compound || one.includes("::") || /:not\([^)]*:hover/.test(one)) return [];
    const revealed = one
      .trim()
      .replace(HOVER, (_, at) => (/^$|[\s>+~(]/.test(one.trim()[at - 1] ?? "") ? "*" : ""));
    const trigger = compound[1] || "*";
    return CSS.supports(`selector(${revealed})`) && CSS.supports(`selector(${trigger})`)
      ? [{ revealed, trigger, ways }]
      : [];
  });
}

function wayHidden(element: Element): Way {
  const look = lookOf(element);
  if (look.display === "none") return "display";
  if (look.invisible) return "visibility";
  return look.transparent ? "opacity" : "geometry";
}

function* candidates(element: Element): Generator<Element> {
  for (const each of lineOf(element)) {
    yield each;
    if (each.previousElementSibling) yield each.previousElementSibling;
  }
}
