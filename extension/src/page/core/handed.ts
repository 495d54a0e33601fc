// Nodes that the host found through the DevTools protocol and handed to this world.
import { notYet } from "./refusal";

const handed = new Map<string, unknown[]>();
const frameIds = new WeakMap<Element, string>();
const owners = new Map<string, WeakRef<Element>>();

export function receive(label: string, nodes: unknown[]): void {
  handed.set(label, nodes);
}

/** Takes what `Nodes.hand` passed under this label, with null for anything but an element. */
export function received(label: string): (Element | null)[] {
  const nodes = handed.get(label) ?? [];
  handed.delete(label);
  return nodes.map((node) => (node instanceof Element ? node : null));
}

export function adoptFrames(args: { frameIds: string[] }): void {
  for (const [i, owner] of received("frames").entries()) {
    const frameId = args.frameIds[i];
    if (!owner || !frameId) continue;
    frameIds.set(owner, frameId);
    owners.set(frameId, new WeakRef(owner));
  }
}

/** Known after the host's `Nodes.adoptFrames`. */
export function frameIdOf(owner: Element): string | undefined {
  return frameIds.get(owner);
}

export function ownerOf(frameId: string): Element | undefined {
  return owners.get(frameId)?.deref();
}

export function ownerOfFrame(frameId: string): Element {
  const owner = ownerOf(frameId);
  if (!owner?.isConnected)
    throw notYet("not_found", "The element's frame is no longer on the page.");
  return owner;
}
