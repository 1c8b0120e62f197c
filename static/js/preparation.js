// A poll brings back the saved totals, so a form with unsaved changes asks for its own again.
import { preview } from "./live.js";

const edited = new WeakSet([...document.forms].filter((form) => form.querySelector(".draft")));

document.addEventListener("change", ({ target }) => target.form && edited.add(target.form));
document.addEventListener("form:queued", ({ detail: { form } }) => edited.delete(form));
document.addEventListener("form:sent", ({ detail: { form, outcome } }) => {
  if (form && outcome !== "done") edited.add(form);
  // Its step has gone, and the next one starts above.
  if (form && !form.isConnected) document.querySelector("section[id^=step-]")?.scrollIntoView();
});
document.addEventListener("page:changed", () => {
  // One roll can spend the points that were ticked for another.
  for (const tick of document.querySelectorAll("[name=spent]:checked:disabled")) tick.form.elements.spent[0].checked = true;
  const form = document.querySelector("form[data-preview]:not([data-as-typed])");
  if (form && edited.has(form)) preview(form);
});
