function showMenu() {
  const holder = document.body.appendChild(document.createElement("div"));
  const menu = Object.assign(document.createElement("iframe"), {
    src: chrome.runtime.getURL("menu.html"),
  });
  holder.style.cssText = "position: fixed; right: 0; bottom: 0";
  holder.attachShadow({ mode: "closed" }).append(menu);
}

// As password managers do, it shows its menu in a closed shadow root whenever a field is focused.
addEventListener("focusin", ({ target }) => target.matches(".login") && showMenu());
// A test page picks the moment with this event.
addEventListener("menu", showMenu);
