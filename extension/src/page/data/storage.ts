// The document's web storage. Each call names the origin that it is meant for, in case the tab has
// navigated since the host looked.

type Area = "local" | "session";

/** A null value removes the key. */
type Changes = Partial<Record<Area, Record<string, string | null>>>;

function open(origin: string, area: Area): Storage {
  if (location.origin !== origin) throw new Error("The tab has navigated to another origin.");
  return area === "local" ? localStorage : sessionStorage;
}

/** Through `key` and `getItem`, because an item may be named as a method is. */
function itemsOf(storage: Storage): [string, string][] {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
  return keys.map((key) => [key, storage.getItem(key) ?? ""]);
}

export function readStorage({ origin, area }: { origin: string; area: Area }) {
  try {
    return { items: Object.fromEntries(itemsOf(open(origin, area))) };
  } catch (error) {
    return { items: {}, failure: String(error) };
  }
}

/** All of the changes or, if one is over the quota, none. */
export function writeStorage({ origin, changes }: { origin: string; changes: Changes }) {
  const undo: (() => void)[] = [];
  try {
    for (const [area, items] of Object.entries(changes)) {
      const storage = open(origin, area as Area);
      for (const [key, value] of Object.entries(items)) {
        const before = storage.getItem(key);
        put(storage, key, value);
        undo.push(() => put(storage, key, before));
      }
    }
    return { items: {} };
  } catch (error) {
    for (const step of undo.reverse()) step();
    return { items: {}, failure: String(error) };
  }
}

function put(storage: Storage, key: string, value: string | null): void {
  if (value === null) storage.removeItem(key);
  else storage.setItem(key, value);
}
