// A poll brings back the saved totals, so a form with unsaved changes asks for its own again.
import { preview } from "./live.js";

const edited = new WeakSet();

document.addEventListener("change", ({ target }) => target.form && edited.add(target.form));
document.addEventListener("page:changed", () => {
  const form = document.querySelector("form[data-preview]:not([data-as-typed])");
  if (form && edited.has(form)) preview(form);
});
