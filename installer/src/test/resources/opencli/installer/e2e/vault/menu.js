// As password managers do, it shows its menu in a closed shadow root whenever a field is focused.
addEventListener("focusin", ({ target }) => {
  if (!target.matches(".login")) return;
  const holder = document.body.appendChild(document.createElement("div"));
  const menu = Object.assign(document.createElement("iframe"), {
    src: chrome.runtime.getURL("menu.html"),
  });
  holder.attachShadow({ mode: "closed" }).append(menu);
});
