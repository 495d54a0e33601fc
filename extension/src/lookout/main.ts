// Injected during a hand-over, when no debugger is attached. It answers only yes or no.
import { fold, renderedText } from "../page/core/text";
import { allElements } from "../page/core/tree";
import { isMidway, judgeSignIn } from "../page/pointing/sign-in";

/** As the host's `Until` record, less the URL, which the host matches. */
export interface Until {
  selector?: string;
  text?: string;
  signedIn: boolean;
}

export type Look = typeof look;

function look({ selector, text, signedIn }: Until) {
  // A provider's frame can show the same words as the page that is waited for.
  const ours = [...location.ancestorOrigins].every((origin) => origin === window.origin);
  const invalidSelector = selector !== undefined && !isSelector(selector);
  return {
    url: location.href,
    ready: document.readyState !== "loading",
    invalidSelector,
    hasSelector: ours && selector !== undefined && !invalidSelector && shows(selector),
    hasText: ours && text !== undefined && reads(text),
    asksForOwner: signedIn && judgeSignIn().kind !== undefined,
    midway: signedIn && (isMidway() || !reads("")),
  };
}

function isSelector(selector: string): boolean {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

function shows(selector: string): boolean {
  return allElements().some(
    (each) => each.matches(selector) && each.checkVisibility({ visibilityProperty: true }),
  );
}

/** False for a blank page, whatever the text. */
function reads(text: string): boolean {
  const shown = fold(renderedText(document.documentElement, text ? Number.POSITIVE_INFINITY : 1));
  return shown !== "" && shown.includes(fold(text));
}

Object.assign(globalThis, { opencliLook: look });
