// Sends a <form data-live> without leaving the page. With no script it is a plain form.
import { fields, post } from "./live.js";

let busy = false;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  // Safari before 15.4 does not say which button was pressed.
  if (!form.matches("[data-live]") || event.submitter === undefined) return;
  event.preventDefault();
  // Until the answer comes, every form on the page describes a state that is about to pass.
  if (busy) return;
  busy = true;
  form.setAttribute("aria-busy", "true");
  const body = new URLSearchParams(fields(form, event.submitter));
  const outcome = await post(form.getAttribute("action") ?? location.href, body).finally(() => {
    busy = false;
    form.removeAttribute("aria-busy");
  });
  document.getElementById("unsent").hidden = outcome === "done" || outcome === "refused";
  document.dispatchEvent(new CustomEvent("form:sent", { detail: { form, outcome } }));
});

// A quick answer can put another button under the second half of a double tap.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[data-live] button")) event.preventDefault();
});
