// Holds Chrome's accessibility tree to the rules of `state`: nothing unseen, and no secrets.
import { nameOf } from "../core/aria";
import { frameIdOf, received } from "../core/handed";
import { withLooks } from "../core/look";
import { refOf } from "../core/refs";
import { seenText } from "../core/seen-text";
import { showsBox, sightFromInside, sightOf } from "../core/sight";
import { clip, fold } from "../core/text";
import { parentOf } from "../core/tree";
import { isStyledAway } from "./classify";
import { detailsOf, type Wants } from "./part";

/** As the host's `AxReader.Claim`. */
interface Claim {
  /** An index into the nodes that were handed over; for text, the element around it. */
  node: number;
  text?: string;
  control: boolean;
}

export function judgeAx({ claims, wants }: { claims: Claim[]; wants: Wants }) {
  const nodes = received("ax");
  const texts = new Map<Element, string>();
  const bare = (text: string) => fold(text).replaceAll(" ", "");
  const shows = (element: Element, text: string) => {
    if (!texts.has(element))
      texts.set(element, bare(seenText(sightOf(element), { limit: Infinity })));
    return texts.get(element)?.includes(bare(text)) === true;
  };
  const verdictOn = ({ node, text, control }: Claim) => {
    const element = nodes[node] ?? (text === undefined ? undefined : document.documentElement);
    if (!element) return { seen: false };
    if (text !== undefined) return { seen: shows(element, text) };
    const above = parentOf(element);
    const seen =
      showsBox(sightOf(element)) || (above !== null && isStyledAway(element, sightOf(above)));
    if (!seen || !control) return { seen, frameId: frameIdOf(element) };
    const name = nameOf(element);
    return {
      seen,
      ref: refOf(element),
      name: clip(name, 200),
      details: detailsOf(sightFromInside(element), name, wants),
    };
  };
  return withLooks(() => ({ verdicts: claims.map(verdictOn) }));
}

export function countElements(): number {
  return document.getElementsByTagName("*").length;
}
