// The steps of a Playwright locator, and its selector strings read as such steps.

/** A string is a part of the text in any case, or with `exact` all of it. */
export type TextMatch = { text: string; exact?: boolean } | { source: string; flags: string };

export type Step =
  | { by: "selector" | "css" | "xpath"; value: string }
  | { by: "text" | "label" | "testid" | "hasText" | "hasNotText"; match: TextMatch }
  | { by: "attribute"; name: string; match: TextMatch }
  | { by: "role"; role: string; name?: TextMatch; states: Record<string, boolean | number> }
  | { by: "has" | "hasNot"; steps: Step[] }
  | { by: "visible"; value: boolean }
  | { by: "nth"; index: number };

const QUOTED = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/.source;
const CHAIN = new RegExp(`(?:^|>>)((?:${QUOTED}|>>>|(?!>>).)*)`, "gs");
const PSEUDO = new RegExp(`^(.*?)(?::has-text\\((${QUOTED})\\)|:visible\\b)(.*)$`, "s");

export function parseSelector(selector: string): Step[] {
  return [...selector.matchAll(CHAIN)].flatMap(([, part = ""]) => parsePart(part.trim()));
}

function parsePart(part: string): Step[] {
  const [, engine, body = part] = /^(css|xpath|text|id|data-testid|nth)=(.*)$/s.exec(part) ?? [];
  if (engine === "xpath" || /^(\(*\/\/|\.\.)/.test(part)) return [{ by: "xpath", value: body }];
  if (engine === "text" || /^["']/.test(part)) return [{ by: "text", match: parseText(body) }];
  if (engine === "nth") return [{ by: "nth", index: Number(body) }];
  if (engine === "id" || engine === "data-testid")
    return [{ by: "attribute", name: engine, match: { text: body, exact: true } }];
  return parseCss(body);
}

/** Playwright's own pseudo-classes become filters, where what follows them only goes deeper. */
function parseCss(css: string): Step[] {
  const [, before, text, after = ""] = PSEUDO.exec(css) ?? [];
  if (before === undefined || /,/.test(before + after) || /^([^\s>]|\s*[+~])/.test(after))
    return [{ by: "css", value: css }];
  return [
    { by: "css", value: /(^|[\s>+~])$/.test(before) ? `${before}*` : before },
    text ? { by: "hasText", match: { text: unquote(text) } } : { by: "visible", value: true },
    ...(after.trim() ? parseCss(after.trim()) : []),
  ];
}

function parseText(body: string): TextMatch {
  const [, source, flags = ""] = /^\/(.*)\/([imsu]*)$/s.exec(body) ?? [];
  if (source) return { source, flags };
  return new RegExp(`^(${QUOTED})$`).test(body)
    ? { text: unquote(body), exact: true }
    : { text: body };
}

function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\(.)/g, "$1");
}
