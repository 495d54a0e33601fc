// The areas of an image map, which have no box of their own.
import type { Point } from "./tree";

export function areasOf(element: Element): Element[] {
  if (!(element instanceof HTMLImageElement) || !element.useMap) return [];
  const name = CSS.escape(element.useMap.slice(1));
  return [...document.querySelectorAll(`map:is([name="${name}"], [id="${name}"]) area[href]`)];
}

export function imageOf(element: Element): Element | undefined {
  if (!(element instanceof HTMLAreaElement)) return undefined;
  return [...document.images].find((image) => areasOf(image).includes(element));
}

/** From the image's top left corner. */
export function middleOf(area: HTMLAreaElement): Point {
  const numbers = area.coords
    .split(/[\s,]+/)
    .map(Number)
    .slice(0, /^circ/i.test(area.shape) ? 2 : undefined);
  const mean = (axis: number) => {
    const along = numbers.filter((_, i) => i % 2 === axis);
    return along.reduce((a, b) => a + b, 0) / (along.length || 1);
  };
  return { x: mean(0), y: mean(1) };
}
