// Patches the page to match a newer copy, keeping what the reader has typed, opened or focused.
// data-keep: never touched. data-whole: replaced, not patched. data-sync: the server owns its value.
// data-added: put there by a script, and left there.
// data-same, in the newer copy: left empty because it has not changed.

// Set by the reader or by our scripts, never by a newer copy.
const OWN_ATTRIBUTES = new Set(["open", "style", "checked", "selected", "aria-busy"]);

function key(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const named = (name) => node.getAttribute(name) ?? "";
  if (named("id")) return `${node.nodeName}#${named("id")}`;
  const choice = node.matches("option, [type=radio], button") ? named("value") : "";
  return [node.nodeName, named("type"), named("name"), choice].join(" ");
}

const TEXT_FIELDS = "textarea, input:not([type=hidden], [type=radio], [type=checkbox], [type=file])";

/** The value that the server gave a field. Null for anything else. */
function served(node) {
  if (node.matches("select")) return node.querySelector("[selected]")?.value ?? null;
  return node.matches(TEXT_FIELDS) ? node.defaultValue : null;
}

function serve(field, value) {
  if (!field.matches("select")) field.defaultValue = value;
  else for (const option of field.options) option.defaultSelected = option.value === value;
  field.value = value;
}

/** A tick follows as any field does. A radio button is left alone only if all of its group are. */
function followTick(old, fresh) {
  if (old.defaultChecked === fresh.defaultChecked) return;
  const group = old.type === "radio" ? [...(old.form?.elements ?? [old])].filter(({ name }) => name === old.name) : [old];
  if (old.checked !== fresh.defaultChecked && group.some((one) => one.checked !== one.defaultChecked)) return;
  old.checked = old.defaultChecked = fresh.defaultChecked;
}

export function morph(old, fresh) {
  if (old.hasAttribute("data-keep") || fresh.hasAttribute("data-same")) return;
  if (old.matches("[type=radio], [type=checkbox]")) followTick(old, fresh);
  const value = fresh.value;
  const [before, after] = [served(old), served(fresh)];
  // A field that the reader has left alone follows, or saving it would undo somebody's change.
  const untouched = old.value === before && old !== document.activeElement;
  const follows = after !== null && after !== before && (untouched || old.value === after);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    const typed = name === "value" && old.matches("input:not([type=hidden])");
    if (old.getAttribute(name) !== value && !OWN_ATTRIBUTES.has(name) && !typed) {
      old.setAttribute(name, value);
    }
  }
  if (old.hasAttribute("data-whole")) {
    if (!old.isEqualNode(fresh)) old.replaceChildren(...fresh.childNodes);
  } else if (old.nodeName !== "TEXTAREA") {
    morphChildren(old, fresh);
  }
  if (follows) serve(old, after);
  if (old.hasAttribute("data-sync")) old.value = value;
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (child.nodeType === Node.ELEMENT_NODE && child.hasAttribute("data-added")) continue;
    const name = key(child);
    if (!spare.has(name)) spare.set(name, []);
    spare.get(name).push(child);
  }
  // Text is cheap to make again, and pairing it would reorder the elements around it.
  const pairs = [...fresh.childNodes].map((child) => [
    child.nodeType === Node.ELEMENT_NODE ? spare.get(key(child))?.shift() : undefined,
    child,
  ]);
  // Not child.remove(), which a form loses to a button named "remove".
  for (const children of spare.values()) children.forEach((child) => old.removeChild(child));
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    while (next?.nodeType === Node.ELEMENT_NODE && next.hasAttribute("data-added")) next = next.nextSibling;
    if (kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) morph(kept, child);
  }
}
