/**
 * The DevTools protocol as `chrome.debugger` offers it. Features declare the methods and events
 * that they use.
 */
@NullMarked
package opencli.host.cdp;

import org.jspecify.annotations.NullMarked;
