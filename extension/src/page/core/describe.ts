import { isVisible, nameOf, roleOf } from "./aria";
import { rowOf } from "./fingerprint";
import { refOf } from "./refs";
import { clip } from "./text";

/** As the host's `Described` record. */
export interface Described {
  ref: number;
  role: string;
  name: string;
  visible: boolean;
  within?: string;
}

export function identify(element: Element): { ref: number; role: string; name: string } {
  const role = roleOf(element);
  const name = nameOf(element);
  return { ref: refOf(element, role, name), role: role || element.localName, name: clip(name, 80) };
}

export function describe(element: Element): Described {
  const within = clip(rowOf(element).join(" "), 60) || undefined;
  return { ...identify(element), visible: isVisible(element), within };
}

/** For a sentence: `button "Save"`. */
export function phrase(element: Element): string {
  const name = clip(nameOf(element), 60);
  const id = element.getAttribute("id");
  const kind = roleOf(element) || `<${element.localName}${id ? `#${id}` : ""}>`;
  return name ? `${kind} ${JSON.stringify(name)}` : kind;
}
