// Requests with the page's origin and cookies. The page's own `fetch` is neither used nor told.

interface Outgoing {
  url: string;
  method: string;
  headers: Record<string, string>;
  /** In base64. */
  body?: string;
  cookies: boolean;
  /** The origin that the host believes this document to have. */
  origin: string;
}

const PIECE_BYTES = 2 << 20;

/** What the host has not yet read of the last response. */
let unread = new Blob();

export function prepareRequest({ url, method, headers, body }: Outgoing) {
  try {
    const request = new Request(url, { method, headers, body });
    const refused = Object.keys(headers).filter((name) => !request.headers.has(name));
    return { url: request.url.replace(/#.*/s, ""), refused };
  } catch (error) {
    return { url, refused: [], invalid: String(error).replace(/^.*?'Request': /, "") };
  }
}

export async function sendRequest(outgoing: Outgoing & { maxBytes: number; timeoutMs: number }) {
  if (location.origin !== outgoing.origin) return { failure: "navigated" };
  const signal = AbortSignal.timeout(outgoing.timeoutMs);
  try {
    const response = await fetch(outgoing.url, { ...optionsFor(outgoing), signal });
    if (response.type === "opaqueredirect") return { failure: "redirect" };
    const body = await readUpTo(response, outgoing.maxBytes);
    if (!body) return { failure: "too_large" };
    unread = body;
    const { status, url } = response;
    const headers = Object.fromEntries(response.headers);
    return { status, url, headers, size: body.size, ...(await nextPiece()) };
  } catch {
    // Script learns nothing more of a failed request. The host reads the cause in the network log.
    return { failure: signal.aborted ? "timeout" : "network" };
  }
}

export async function nextPiece(): Promise<{ piece: string }> {
  const piece = unread.slice(0, PIECE_BYTES);
  unread = unread.size > PIECE_BYTES ? unread.slice(PIECE_BYTES) : new Blob();
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = reject;
    reader.readAsDataURL(piece);
  });
  const url = String(reader.result);
  return { piece: piece.size ? url.slice(url.indexOf(",") + 1) : "" };
}

/** A redirect keeps custom headers and may keep the body, so none may lead to another origin. */
function optionsFor({ url, method, headers, body, cookies }: Outgoing): RequestInit {
  const own = new URL(url).origin === location.origin;
  return {
    method,
    headers,
    body: body && Uint8Array.from(atob(body), (char) => char.charCodeAt(0)),
    mode: own ? "same-origin" : "cors",
    redirect: own ? "follow" : "manual",
    cache: "no-cache",
    credentials: cookies ? "include" : "same-origin",
  };
}

async function readUpTo(response: Response, maxBytes: number): Promise<Blob | undefined> {
  const reader = response.body?.getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    size += next.value.length;
    if (size > maxBytes) return void (await reader?.cancel());
    chunks.push(next.value);
  }
  return new Blob(chunks);
}
