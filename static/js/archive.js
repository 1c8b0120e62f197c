// Shows how far an archive has got, on its way out or in. The link and the form also work alone.
import { account } from "./live.js";

const ASK_MS = 700;
// A download says nothing when it starts, so watching ends after this many quiet answers.
const QUIET_ANSWERS = 4;
const box = () => document.getElementById("archive-work");
let watching = false;
let importing = false;

function tell(said, percent) {
  box().hidden = !said;
  box().querySelector("span").textContent = said ?? "";
  const bar = box().querySelector("progress");
  if (percent === undefined) bar.removeAttribute("value");
  else bar.value = percent;
}

async function watch() {
  if (watching) return;
  watching = true;
  for (let quiet = 0; importing || quiet < QUIET_ANSWERS; quiet++) {
    await new Promise((done) => setTimeout(done, ASK_MS));
    const { said, percent } = await fetch(box().dataset.address).then((reply) => reply.json()).catch(() => ({}));
    if (said) quiet = 0;
    if (said || !importing) tell(said, percent);
  }
  tell();
  watching = false;
}

function fail(form, reason) {
  importing = form.querySelector("button").disabled = false;
  tell();
  Object.assign(document.getElementById("import-fault"), { textContent: reason, hidden: false });
}

function send(form) {
  const words = form.dataset;
  if (form.elements.file.files[0].size >= Number(words.most)) return fail(form, words.tooLarge);
  importing = form.querySelector("button").disabled = true;
  document.getElementById("import-fault").hidden = true;
  tell(words.sending, 0);
  // Not fetch, which tells nothing of an upload.
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => tell(words.sending, (100 * loaded) / total);
  request.upload.onload = () => {
    tell(words.reading);
    watch();
  };
  request.onloadend = () => {
    const [page, address] = [request.response, request.getResponseHeader("Content-Location")];
    if (address) return location.assign(address);
    if (request.status === 401) return fail(form, words.shutOut);
    const said = page?.querySelector(request.status === 200 ? "[data-message].error" : "main h1 + p");
    fail(form, said?.textContent.trim() ?? words.failed);
  };
  request.open("POST", location.href);
  request.responseType = "document";
  request.setRequestHeader("X-Account", account);
  request.setRequestHeader("X-Live-Page", "none");
  request.send(new FormData(form));
}

document.getElementById("import")?.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!importing) send(event.target);
});
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-archive]")) return;
  // A second tap would only make the first one slower.
  if (box().hidden) watch();
  else event.preventDefault();
});
// Back, from the new campaign, finds the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && importing && location.reload());
