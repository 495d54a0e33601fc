// What the bundle says to the host.

/** Tells this document from every other, so that a ref cannot outlive it. */
export const documentId = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The debugger's binding. It exists only in our world. */
declare const opencliSignal: (message: string) => void;

export function encode(kind: string, value: unknown): string {
  return `${kind} ${documentId}\n${JSON.stringify(value)}`;
}

/** Reaches the host at once, even if the page then opens a dialog or navigates. */
export function signal(name: string, payload: object): void {
  opencliSignal(encode(name, payload));
}
