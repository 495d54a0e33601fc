// The first-run page, which follows the connection as the owner sets it up.
import { diagnose } from "../ui/connection";
import { byId } from "../ui/dom";

async function draw(): Promise<void> {
  const { label, tone, problem = "", cure = "" } = await diagnose();
  Object.assign(byId("connection"), { textContent: label, className: `pill ${tone}` });
  byId("missing").hidden = !problem;
  byId("problem").textContent = problem;
  byId("cure").textContent = cure;
}

chrome.storage.session.onChanged.addListener(draw);
void draw();
