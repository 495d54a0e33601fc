// The owner's notes, in the extension's own database, which no page and no session can write to.
import type { Look, Tweak } from "../overlay/protocol";
import type { Anchor } from "../page/pointing/anchor";

export const FORMAT = 1;

/** As the host's `Note` record, which gets the images one by one. */
export interface Note {
  format: typeof FORMAT;
  id: string;
  origin: string;
  url: string;
  number: number;
  anchor: Anchor;
  /** The element's styles when it was chosen. */
  look: Look;
  text: string;
  tweaks: Tweak[];
  images: Blob[];
  /** Counts the owner's edits, so that delivering an old text does not hide a newer one. */
  revision: number;
  delivered: boolean;
}

/** Tells an open panel that notes were delivered or cleared. */
export const changes = new BroadcastChannel("notes");

export async function notesOn(origin: string): Promise<Note[]> {
  const request = await transact((store) => store.index("origin").getAll(origin));
  return request.result.sort(
    (a: Note, b: Note) => a.url.localeCompare(b.url) || a.number - b.number,
  );
}

export async function noteById(id: string): Promise<Note | undefined> {
  return (await transact((store) => store.get(id))).result;
}

export async function saveNote(note: Note): Promise<void> {
  await transact((store) => store.put({ ...note, revision: note.revision + 1, delivered: false }));
}

export async function markDelivered(sent: Pick<Note, "id" | "revision">[]): Promise<void> {
  await transact((store) => {
    for (const { id, revision } of sent) {
      const request = store.get(id);
      request.onsuccess = () => {
        if (request.result?.revision === revision)
          store.put({ ...request.result, delivered: true });
      };
    }
  });
  changes.postMessage("delivered");
}

export async function deleteNotes(ids: string[]): Promise<void> {
  await transact((store) => ids.map((id) => store.delete(id)));
  changes.postMessage("deleted");
}

/** Resolves once the work has been committed. */
function transact<T>(work: (store: IDBObjectStore) => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("notes", FORMAT);
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("notes", { keyPath: "id" }).createIndex("origin", "origin");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("notes", "readwrite");
      const result = work(transaction.objectStore("notes"));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
