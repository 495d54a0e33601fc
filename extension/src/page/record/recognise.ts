import { isValidCss } from "../locate/css";

/** The first site with a `detect` selector that matches here. */
export function recogniseSite(selectors: Record<string, string[]>) {
  const matches = (css: string) =>
    isValidCss(css) && !css.includes(">>>") && document.querySelector(css) !== null;
  const [site] = Object.entries(selectors).find(([, list]) => list.some(matches)) ?? [];
  return { site, loaded: document.readyState === "complete" };
}
