// Has the server save and check a campaign list while it is typed.
import { preview } from "./live.js";

const PAUSE_MS = 400;
const form = document.getElementById("list-editor");
let timer;
let saving = null;
let unsaved = false;

/** One at a time, so that an older draft never lands after a newer one. */
async function save() {
  if (saving || !unsaved) return;
  unsaved = false;
  saving = preview(form);
  await saving;
  saving = null;
  save();
}

form.addEventListener("input", ({ target }) => {
  if (target.closest("#import")) return;
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
});

form.addEventListener("submit", () => {
  unsaved = false;
});

// Rows pasted into the table are an import, not one long name.
form.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (!event.target.closest(".profile") || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  document.getElementById("pasted").value = text;
  form.requestSubmit(document.getElementById("add-rows"));
});

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
