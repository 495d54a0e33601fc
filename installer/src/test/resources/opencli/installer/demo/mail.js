const byId = (id) => document.getElementById(id);
const rows = new Map();
const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });
let query = "";
let opened;
let latestDrawing = 0;

async function api(path, body) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`/api/messages${path}`, request);
  if (response.status === 401) location.assign("/sign-in");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function fill(element, mail) {
  const who = mail.folder === "sent" ? `To ${mail.to}` : mail.from.replace(/ <.*/, "");
  const values = { ...mail, who, date: day.format(new Date(mail.date)) };
  for (const field of element.querySelectorAll("[data-field]")) {
    field.textContent = values[field.dataset.field];
  }
}

// A message keeps its row from one drawing to the next, as in a keyed React list.
function rowFor(mail) {
  const row = rows.get(mail.id) ?? byId("row").content.firstElementChild.cloneNode(true);
  rows.set(mail.id, row);
  fill(row, mail);
  row.querySelector("a").href = `#${mail.folder}/${mail.id}`;
  row.classList.toggle("unread", mail.unread);
  row.classList.toggle("opened", mail.id === opened?.id);
  return row;
}

async function draw() {
  const drawing = ++latestDrawing;
  const [folder, id] = (location.hash.slice(1) || "inbox").split("/");
  const mail = id && (await api(`/${id}`));
  const { messages } = await api(`?${new URLSearchParams({ folder, q: query })}`);
  if (drawing !== latestDrawing) return;

  opened = mail;
  if (mail) fill(byId("reader"), mail);
  byId("reader").hidden = !mail;
  byId("unselected").hidden = !!mail;
  byId("messages").replaceChildren(...messages.map(rowFor));
  byId("nothing").hidden = messages.length > 0;
  const name = folder[0].toUpperCase() + folder.slice(1);
  byId("heading").textContent = query ? `Results for “${query}”` : name;
  document.title = `${mail ? mail.subject : name} · Demo Mail`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${folder}` ? "page" : null;
  }
}

function compose(to = "", subject = "") {
  const form = byId("draft");
  form.reset();
  form.elements.to.value = to;
  form.elements.subject.value = subject;
  byId("refused").textContent = "";
  byId("notice").textContent = "";
  byId("composer").showModal();
}

byId("search").onsubmit = (event) => {
  event.preventDefault();
  query = event.target.elements.q.value;
  draw();
};
document.querySelector("nav").onclick = () => {
  byId("search").reset();
  query = "";
  draw();
};
byId("draft").onsubmit = async (event) => {
  event.preventDefault();
  try {
    await api("", Object.fromEntries(new FormData(event.target)));
    byId("composer").close();
    byId("notice").textContent = "Message sent.";
    draw();
  } catch (error) {
    byId("refused").textContent = error.message;
  }
};
byId("put-away").onclick = async () => {
  await api(`/${opened.id}/archive`, {});
  byId("notice").textContent = "Message archived.";
  location.hash = opened.folder;
};
byId("reply").onclick = () => compose(opened.from.replace(/.*<|>/g, ""), `Re: ${opened.subject}`);
byId("compose").onclick = () => compose();
byId("discard").onclick = () => byId("composer").close();
byId("refresh").onclick = draw;
addEventListener("hashchange", draw);
draw();
