// The options page, where the owner sets the policy.
import { byId, h, redraw } from "../ui/dom";
import {
  type Admission,
  changePolicy,
  loadPolicy,
  type Policy,
  parseSite,
  type SiteRule,
} from "../ui/policy";

const ADMISSIONS: Record<Admission, string> = { deny: "Deny", ask: "Ask first", allow: "Allow" };
const SWITCHES = ["askBeforeWrites", "safeMode", "credentialExport", "exportAnywhere"] as const;
const ABSOLUTE_PATH = /^(\/|~($|[/\\])|[a-z]:[/\\]|\\\\)/i;

const otherSites = byId<HTMLSelectElement>("otherSites");
const newAdmission = byId<HTMLSelectElement>("admission");
let toast: ReturnType<typeof setTimeout> | undefined;

async function save(change: (policy: Policy) => Partial<Policy>): Promise<void> {
  await changePolicy(change);
  byId("saved").textContent = "Saved";
  clearTimeout(toast);
  toast = setTimeout(() => byId("saved").replaceChildren(), 1500);
}

/** Replaces the site's rule, or removes it. */
function setRule(site: string, change?: Partial<SiteRule>): Promise<void> {
  return save(({ sites }) => {
    const old = sites.find((rule) => rule.site === site) ?? {
      site,
      admission: "allow",
      readOnly: false,
    };
    const others = sites.filter((rule) => rule !== old);
    const all = change ? [...others, { ...old, ...change }] : others;
    return { sites: all.toSorted((a, b) => a.site.localeCompare(b.site)) };
  });
}

function choices(chosen: Admission): HTMLOptionElement[] {
  return Object.entries(ADMISSIONS).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
}

function removeButton(what: string, onclick: () => void): HTMLElement {
  return h("button", { className: "quiet small", ariaLabel: `Remove ${what}`, onclick }, "Remove");
}

function siteRow({ site, admission, readOnly }: SiteRule): HTMLElement {
  const select = h(
    "select",
    { key: `rule ${site}`, ariaLabel: `Rule for ${site}` },
    ...choices(admission),
  );
  select.onchange = () => setRule(site, { admission: select.value as Admission });
  const box = h("input", {
    key: `read-only ${site}`,
    type: "checkbox",
    checked: readOnly,
    disabled: admission === "deny",
    ariaLabel: `Read-only on ${site}`,
  });
  box.onchange = () => setRule(site, { readOnly: box.checked });
  return h(
    "li",
    { className: "row" },
    h("strong", { className: "grow clip", title: site }, site),
    h("label", { className: "row" }, box, "Read-only"),
    select,
    removeButton(site, () => setRule(site)),
  );
}

function folderRow(folder: string): HTMLElement {
  const remove = () =>
    save(({ uploadFolders }) => ({
      uploadFolders: uploadFolders.filter((each) => each !== folder),
    }));
  return h(
    "li",
    { className: "row" },
    h("span", { className: "grow clip", title: folder }, folder),
    removeButton(folder, remove),
  );
}

async function draw(): Promise<void> {
  const policy = await loadPolicy();
  redraw(byId("sites"), policy.sites.map(siteRow));
  redraw(byId("folders"), policy.uploadFolders.map(folderRow));
  otherSites.replaceChildren(...choices(policy.otherSites));
  for (const name of SWITCHES) byId<HTMLInputElement>(name).checked = policy[name];
  byId("uploads-rule").textContent =
    policy.uploadFolders.length > 0
      ? "Files may come only from these folders. Hidden files and folders inside them stay out."
      : "Files may come from anywhere except hidden files and folders, such as .ssh. Add a folder to allow only those that you list.";
}

/** Wires a form with one field. `add` is given only text that `parse` accepts. */
function onAdd(
  name: string,
  parse: (text: string) => string | undefined,
  complaint: string,
  add: (value: string) => void,
): void {
  const field = byId<HTMLInputElement>(name);
  byId(`add-${name}`).addEventListener("submit", (event) => {
    event.preventDefault();
    const value = parse(field.value);
    field.ariaInvalid = String(!value);
    byId(`${name}-error`).textContent = value ? "" : complaint;
    if (!value) return;
    field.value = "";
    add(value);
  });
}

function parseFolder(text: string): string | undefined {
  // File managers copy a path with quotes around it.
  const path = text.trim().replace(/^"(.*)"$/, "$1");
  return ABSOLUTE_PATH.test(path) ? path : undefined;
}

onAdd("site", parseSite, "Enter one site, such as example.com or localhost:3000.", (site) =>
  setRule(site, { admission: newAdmission.value as Admission }),
);
onAdd(
  "folder",
  parseFolder,
  "Enter a full path, such as ~/Documents or C:\\Users\\you\\Documents.",
  (folder) =>
    save(({ uploadFolders }) => ({ uploadFolders: [...new Set([...uploadFolders, folder])] })),
);
newAdmission.append(...choices("deny"));
otherSites.addEventListener("change", () => {
  const chosen = otherSites.value as Admission;
  void save(() => ({ otherSites: chosen }));
});
for (const name of SWITCHES) {
  const box = byId<HTMLInputElement>(name);
  box.addEventListener("change", () => {
    const { checked } = box;
    void save(() => ({ [name]: checked }));
  });
}
chrome.storage.local.onChanged.addListener((changes) => changes.policy && draw());
void draw();
