// Keeps what is typed into a form until the server has taken it, and puts it back on the next visit.
// data-no-draft, on a field or around it, is for secrets and for forms that keep their own.
// data-draft names a form whose id, or whose page's query string, changes while it stays the same.
import { account, shelf } from "./live.js";

const PREFIX = `draft:${account}:`;
const KEPT_MS = (account === "visitor" ? 1 : 30) * 24 * 3600 * 1000;
const KINDS = "textarea, select, input:not([type=hidden], [type=password], [type=file], [type=submit])";
// Which of a page's several forms this is, as opposed to a choice in progress.
const PLACES = ["as", "what", "battle", "amend", "others", "sector", "season"];
const [notice, conflict] = document.getElementById("draft-words").content.children;
const restored = new WeakSet();

const forms = () => [...document.querySelectorAll("#page form[method=post]")];

function keyOf(form) {
  if (form.dataset.draft) return `${PREFIX}${location.pathname}#${form.dataset.draft}`;
  const query = [...new URLSearchParams(location.search)].filter(([name]) => PLACES.includes(name));
  const name = form.getAttribute("id") ?? `${form.getAttribute("action")} ${[...groups(form).keys()][0]}`;
  return `${PREFIX}${location.pathname}?${new URLSearchParams(query)}#${name}`;
}

/** The fields by name, since ticks and a row of boxes share one. */
function groups(form) {
  const found = new Map();
  for (const field of form.elements) {
    if (!field.name || !field.matches(KINDS) || field.closest("[data-no-draft]")) continue;
    if (["username", "current-password"].includes(field.autocomplete)) continue;
    found.set(field.name, [...(found.get(field.name) ?? []), field]);
  }
  return found;
}

const isTick = (field) => field.matches("[type=radio], [type=checkbox]");

/** What a group holds now, or what the server gave it. */
function read(group, served = false) {
  return group.flatMap((field) => {
    if (isTick(field)) return (served ? field.defaultChecked : field.checked) ? [field.value] : [];
    if (!field.options) return [served ? field.defaultValue : field.value];
    const chosen = [...field.options].filter((option) => (served ? option.defaultSelected : option.selected));
    return (chosen.length || field.multiple ? chosen : [...field.options].slice(0, 1)).map(({ value }) => value);
  });
}

function write(group, values) {
  group.forEach((field, n) => {
    if (isTick(field)) field.checked = values.includes(field.value);
    else if (!field.options) field.value = values[n] ?? "";
    else if (field.multiple) for (const option of field.options) option.selected = values.includes(option.value);
    else if ([...field.options].some(({ value }) => value === values[n])) field.value = values[n];
  });
}

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function save(form, name) {
  const group = groups(form).get(name);
  if (!group) return;
  const { typed = {} } = shelf.get(keyOf(form)) ?? {};
  // The first value served stays the base, since a preview serves back what was typed.
  const [value, base] = [read(group), typed[name]?.base ?? read(group, true)];
  if (same(value, base)) delete typed[name];
  else typed[name] = { value, base };
  if (Object.keys(typed).length) shelf.set(keyOf(form), { at: Date.now(), typed });
  else shelf.remove(keyOf(form));
}

function restore(form) {
  // By field, since a preview can add rows.
  const fresh = new Map([...groups(form)].filter(([, [field]]) => !restored.has(field)));
  for (const [field] of fresh.values()) restored.add(field);
  const key = keyOf(form);
  const changed = [];
  for (const [name, { value, base }] of Object.entries(shelf.get(key)?.typed ?? {})) {
    const group = fresh.get(name);
    const served = group && read(group, true);
    if (!group || same(served, value)) continue;
    const isText = !isTick(group[0]) && !group[0].options;
    // A choice that somebody has changed since is theirs. Text is kept, beside what replaced it.
    if (!same(served, base) && !isText) continue;
    if (!same(served, base) && served.join("")) {
      const note = conflict.cloneNode(true);
      note.querySelector("q").textContent = served.join(" ");
      note.toggleAttribute("data-added", true);
      group.slice(-1)[0].after(note);
    }
    write(group, value);
    changed.push(group[0]);
  }
  if (!changed.length) return;
  for (const field of changed) {
    for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
  const note = notice.cloneNode(true);
  note.toggleAttribute("data-added", true);
  note.querySelector("button").addEventListener("click", () => {
    shelf.remove(key);
    form.reset();
    location.replace(location.pathname + location.search);
  });
  if (!form.querySelector(".draft")) form.prepend(note);
  form.dispatchEvent(new CustomEvent("draft:restored", { bubbles: true, detail: { fields: changed } }));
  if (form.matches("[data-preview]")) changed[0].dispatchEvent(new Event("change", { bubbles: true }));
}

function saveAll(form) {
  for (const name of groups(form).keys()) save(form, name);
}

for (const kind of ["input", "change"]) {
  document.addEventListener(kind, ({ target }) => {
    if (forms().includes(target.form)) save(target.form, target.name);
  });
}

// A script that fills in a field raises no event of its own.
document.addEventListener("map:tap", () => setTimeout(() => forms().forEach(saveAll)));

// The outbox forgets a draft once the server has taken its form.
document.addEventListener("form:sending", ({ detail }) => (detail.draft = keyOf(detail.form)));
document.addEventListener("form:sent", ({ detail: { form, outcome } }) => {
  if (outcome === "done") for (const note of form?.querySelectorAll("[data-added]") ?? []) note.remove();
});

document.addEventListener("page:changed", () => forms().forEach(restore));
for (const key of shelf.keys(PREFIX)) if (Date.now() - shelf.get(key).at > KEPT_MS) shelf.remove(key);
forms().forEach(restore);
