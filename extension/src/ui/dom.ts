// Builds the extension's pages. Strings become text nodes, so a page's title is never markup.
type Child = Node | string | false | undefined;
type Props<E> = Partial<Omit<E, "style">> & {
  /** Names a control across redraws, so that it keeps the keyboard's focus. */
  key?: string;
};

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  { key, ...props }: Props<HTMLElementTagNameMap[K]>,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), props);
  if (key) element.dataset.key = key;
  element.append(...children.filter(isShown));
  return element;
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element as E;
}

/** Replaces the children. If the focused control goes, the focus stays in the container. */
export function redraw(container: HTMLElement, children: Child[]): void {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && container.contains(focused);
  container.replaceChildren(...children.filter(isShown));
  if (!hadFocus) return;
  const key = CSS.escape(focused.dataset.key ?? "");
  (container.querySelector<HTMLElement>(`[data-key="${key}"]`) ?? container).focus();
}

function isShown(child: Child): child is Node | string {
  return Boolean(child);
}
