// What the owner's pages ask of the worker.
import type { OwnerRequests } from "../worker/owner";

export async function request<K extends keyof OwnerRequests>(
  owner: K,
  params: Parameters<OwnerRequests[K]>[0],
): Promise<Awaited<ReturnType<OwnerRequests[K]>>> {
  const { result, error } = await chrome.runtime.sendMessage({ owner, params });
  if (error) throw new Error(error);
  return result;
}
