import { describe } from "../core/describe";
import { refOf } from "../core/refs";
import { type Anchor, anchorOf, search } from "./anchor";
import { judgeSignIn } from "./sign-in";

declare global {
  /** Left by the overlay, which runs in the same isolated world. */
  var opencliPicked: Element | undefined;
}

function takePicked() {
  const element = globalThis.opencliPicked;
  globalThis.opencliPicked = undefined;
  return element?.isConnected ? { element: describe(element), anchor: anchorOf(element) } : {};
}

function findNoted({ anchors }: { anchors: Record<string, Anchor> }) {
  const found = Object.entries(anchors).flatMap(([id, anchor]) => {
    const element = search(anchor);
    return element ? [[id, refOf(element)]] : [];
  });
  return { refs: Object.fromEntries(found) };
}

export const pointingFunctions = { judgeSignIn, takePicked, findNoted };
