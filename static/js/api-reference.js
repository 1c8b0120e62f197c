// Swagger UI's markup cannot be configured, so what it lacks is added each time that it draws.
// Its words are English for everyone, and so are these.
const MISSING = {
  ".information-container": { role: "banner" },
  ".scheme-container": { role: "region", "aria-label": "Authorisation" },
  ".opblock-tag, .models > h4, .modal-ux-header h3": { "aria-level": "2" },
  ".opblock h4, .modal-ux-content h4": { "aria-level": "3" },
  ".opblock h5": { "aria-level": "4" },
  ".responses-table": { role: "table" },
  ".highlight-code pre": { tabindex: "0" },
  ".body-param__text": { "aria-label": "Request body" },
  ".close-modal": { "aria-label": "Close" },
};
const reference = document.querySelector("#swagger-ui");

new MutationObserver(() => {
  for (const [selector, attributes] of Object.entries(MISSING)) {
    for (const element of reference.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    }
  }
}).observe(reference, { childList: true, subtree: true });
