// Questions for the owner. They are answered in a window of ours, which no session can bind.
export type Answer = "deny" | "once" | "session";

/** As the host's `Approvals.Question`. The pages read `questions` from session storage. */
export interface Question {
  id: string;
  kind: "site" | "write";
  session: string;
  site?: string;
  command: string;
  element?: string;
  details: { label: string; value: string; secret: boolean }[];
}

const open = new Map<Question, (answer: Answer) => void>();
let shownIn: Promise<number | undefined> | undefined;

export function ask(question: Question): Promise<Answer> {
  return new Promise((resolve) => {
    open.set(question, resolve);
    publish();
  });
}

/** Answers one question, those of one session, or all. */
export function answer(which: { id?: string; session?: string }, given: Answer): void {
  for (const [question, resolve] of open) {
    if ((which.id ?? question.id) !== question.id) continue;
    if ((which.session ?? question.session) !== question.session) continue;
    open.delete(question);
    resolve(given);
  }
  publish();
}

export async function showQuestions(): Promise<void> {
  const windowId = await shownIn;
  if (windowId !== undefined) await chrome.windows.update(windowId, { focused: true });
}

function publish(): void {
  const stored = chrome.storage.session.set({ questions: [...open.keys()] });
  if (open.size > 0) {
    shownIn ??= stored
      .then(() =>
        chrome.windows.create({ url: "approve.html", type: "popup", width: 460, height: 420 }),
      )
      .then((created) => created?.id);
  } else if (shownIn) {
    // Rejected only if the owner has closed the window already.
    void Promise.allSettled([
      shownIn.then((id) => (id === undefined ? id : chrome.windows.remove(id))),
    ]);
    shownIn = undefined;
  }
}

chrome.windows.onRemoved.addListener(async (windowId) => {
  if (windowId === (await shownIn)) answer({}, "deny");
});
