// Hands the owner's notes to the host. There is no operation that writes one.
import { deleteNotes, markDelivered, type Note, noteById, notesOn } from "../notes/store";
import { handoverOperations } from "./handover";

async function list({ url }: { url: string }) {
  const notes = await notesOn(new URL(url).origin);
  return notes.map(({ images, ...note }) => ({
    ...note,
    imageTypes: images.map((image) => image.type),
  }));
}

async function image({ id, index }: { id: string; index: number }): Promise<string> {
  const blob = (await noteById(id))?.images[index];
  if (!blob) throw new Error("The owner has just changed this note");
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob);
  });
  if (reader.error) throw reader.error;
  return String(reader.result).replace(/^[^,]*,/, "");
}

/** Whether the overlay can run in the tab: not in a blank tab or an error page. */
async function isPointable({ tabId }: { tabId: number }): Promise<boolean> {
  const [probe] = await Promise.allSettled([
    chrome.scripting.executeScript({ target: { tabId }, injectImmediately: true, func: () => {} }),
  ]);
  return probe.status === "fulfilled";
}

export const pointingOperations = {
  ...handoverOperations,
  "pointing.isPossible": isPointable,
  "notes.list": list,
  "notes.image": image,
  "notes.delivered": ({ notes }: { notes: Note[] }) => markDelivered(notes),
  "notes.delete": ({ ids }: { ids: string[] }) => deleteNotes(ids),
};
