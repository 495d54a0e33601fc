import { lineOf, type Point } from "./tree";

/** Where a point of a frame's viewport lies in the viewport of the document that holds the frame. */
export function toOwnerSpace(owner: Element, point: Point): Point {
  const style = getComputedStyle(owner);
  const { offsetWidth, offsetHeight } = owner as HTMLElement;
  // An affine transform keeps the centre, so the offset from it is all that needs mapping.
  const fromCentre = new DOMPoint(
    owner.clientLeft + Number.parseFloat(style.paddingLeft) + point.x - offsetWidth / 2,
    owner.clientTop + Number.parseFloat(style.paddingTop) + point.y - offsetHeight / 2,
  );
  const moved = linearTransformOf(owner).transformPoint(fromCentre);
  const box = owner.getBoundingClientRect();
  return { x: box.x + box.width / 2 + moved.x, y: box.y + box.height / 2 + moved.y };
}

function linearTransformOf(element: Element): DOMMatrix {
  const total = new DOMMatrix();
  for (const each of lineOf(element)) {
    const { transform, rotate, scale, zoom } = getComputedStyle(each);
    const own = new DOMMatrix(
      [
        `scale(${zoom})`,
        /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : "",
        scale === "none" ? "" : `scale(${scale.split(" ").slice(0, 2).join(",")})`,
        transform === "none" ? "" : transform,
      ].join(" "),
    );
    total.preMultiplySelf(new DOMMatrix([own.a, own.b, own.c, own.d, 0, 0]));
  }
  return total;
}
