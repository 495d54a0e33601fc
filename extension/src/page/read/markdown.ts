// A document's main content as Markdown.
import Turndown from "turndown";
import { withLooks } from "../core/look";
import { notYet } from "../core/refusal";
import { isSeen } from "../core/sight";
import { contains } from "../core/tree";
import { queryAll } from "../locate/css";
import { proseCopy } from "./prose-copy";

export function toMarkdown({ selector }: { selector?: string }) {
  const converter = newConverter();
  const convert = (roots: Element[]) => converter.turndown(withLooks(() => proseCopy(roots)));
  const whole = () => convert([document.body ?? document.documentElement]);
  const markdown =
    selector === undefined ? convert(mainContent()) || whole() : convert([selected(selector)]);
  return { url: location.href, title: document.title, markdown };
}

function selected(selector: string): Element {
  const matches = queryAll(selector);
  const shown = matches.find(isSeen);
  if (shown) return shown;
  const quoted = JSON.stringify(selector);
  throw matches.length > 0
    ? notYet("not_visible", `Everything that matches ${quoted} is hidden.`)
    : notYet("selector_not_found", `Nothing matches ${quoted}.`);
}

/** The main landmark or the page's one article, and a modal dialog that lies over it. */
function mainContent(): Element[] {
  const shown = (css: string) => [...document.querySelectorAll(css)].filter(isSeen);
  const mains = shown('main, [role="main"]');
  const root = mains.length === 1 ? mains[0] : shown("article").find(holdsMostText);
  if (!root || root.closest('[aria-hidden="true"]')) return [];
  const modals = shown('dialog:modal, [aria-modal="true"]');
  return [root, ...modals.filter((modal) => !contains(root, modal))];
}

/** The first article of a feed, or a teaser beside the text, is not the page. */
function holdsMostText(article: Element, _: number, all: Element[]): boolean {
  if (!(article instanceof HTMLElement) || all.some((other) => !article.contains(other)))
    return false;
  return 2 * article.innerText.length > document.body.innerText.length;
}

function newConverter(): Turndown {
  const converter = new Turndown({
    headingStyle: "atx",
    codeBlockStyle: "fenced",
    emDelimiter: "*",
    hr: "---",
  });
  const escapeMarkdown = converter.escape;
  // Text that looks like a tag stays text. An underscore inside a word is no emphasis.
  converter.escape = (text) =>
    escapeMarkdown(text)
      .replace(/<(?=[a-z/!?])/gi, "\\<")
      .replace(/(?<=[\p{L}\d])\\_(?=[\p{L}\d])/gu, "_");
  const rule = (tags: Turndown.TagName[], replacement: Turndown.ReplacementFunction) =>
    converter.addRule(tags.join(), { filter: tags, replacement });
  rule(["del", "s"], (content) => `~~${content}~~`);
  rule(["a"], (content, node) => content.trim() && `[${content.trim()}](${destination(node)})`);
  rule(["li"], (content, { title }) => `${title}${indent(content.trim(), title.length)}\n`);
  rule(["td"], (content) => ` ${content.trim().replaceAll("|", "\\|")} |`);
  rule(["tr"], (content, row) => {
    const ruler = row.previousSibling ? "" : `|${" --- |".repeat(row.childElementCount)}\n`;
    return `|${content}\n${ruler}`;
  });
  return converter;
}

function destination(link: Element): string {
  const href = link.getAttribute("href") ?? "";
  return href.replaceAll("(", "%28").replaceAll(")", "%29").replaceAll(" ", "%20");
}

function indent(text: string, width: number): string {
  return text.replace(/\n(?!\n)/g, `\n${" ".repeat(width)}`);
}
