/** False for a content script, and so for the page bundle, whose origin is that of its page. */
export function fromOwnPage(sender: chrome.runtime.MessageSender): boolean {
  return sender.id === chrome.runtime.id && sender.origin === location.origin;
}
