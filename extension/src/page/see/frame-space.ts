import { toOwnerSpace } from "../core/frame-space";
import { ownerOfFrame } from "../core/handed";

/** The affine matrix that takes a child frame's points into this document's viewport. */
export function frameSpace({ frameId }: { frameId: string }): number[] {
  const owner = ownerOfFrame(frameId);
  const origin = toOwnerSpace(owner, { x: 0, y: 0 });
  const across = toOwnerSpace(owner, { x: 1, y: 0 });
  const down = toOwnerSpace(owner, { x: 0, y: 1 });
  return [
    across.x - origin.x,
    across.y - origin.y,
    down.x - origin.x,
    down.y - origin.y,
    origin.x,
    origin.y,
  ];
}
