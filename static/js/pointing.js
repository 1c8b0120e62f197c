// Acting by pointing. A choice in progress is the page's query string; the server judges it.
import { show } from "./live.js";

const theatre = () => document.getElementById("theatre");
const map = () => theatre().querySelector("sector-map, sector-cards");
const narrow = matchMedia("(max-width: 59.99rem)");
// The seat being played, and sealed orders not yet sent.
const KEPT = ["as", "draft"];

function address(pairs) {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => KEPT.includes(name));
  const query = new URLSearchParams([...kept, ...pairs]).toString();
  return location.pathname + (query && `?${query}`);
}

let pointings = 0;

async function point(url, takeFocus, tapped) {
  const mine = ++pointings;
  map().light(tapped);
  const shown = await show(url);
  if (mine === pointings) map().light();
  if (!shown) return;
  const choice = document.getElementById("choice");
  if (!choice) return;
  if (!narrow.matches) choice.scrollIntoView({ block: "nearest" });
  else if (map().matches("sector-map")) theatre().scrollIntoView();
  map().reveal(new URLSearchParams(location.search).get("sector"));
  if (takeFocus && choice.querySelector("#commit")) choice.focus({ preventScroll: true });
}

document.addEventListener("map:tap", ({ detail: { sector, byKey } }) => {
  const { picks, ways } = theatre().dataset;
  // From the address, not the page, so that two quick taps both count.
  const picked = picks ? new URLSearchParams(location.search).getAll("pick") : [];
  const asPicks = (sectors) => address(sectors.map((id) => ["pick", id]));
  const answered = picks === JSON.stringify(picked);
  const go = (url) => point(url, byKey, sector);
  if (picked.includes(sector)) go(asPicks(picked.filter((id) => id !== sector)));
  else if (ways && JSON.parse(ways).includes(sector)) go(asPicks([...picked, sector]));
  else if (picked.length && !answered && sector) go(asPicks([...picked, sector]));
  else if (!picked.length) go(address(sector ? [["sector", sector]] : []));
});

// The button has gone with its card, so the reader is taken to what comes next.
document.addEventListener("form:sent", ({ detail: { form } }) => {
  if (!form || form.isConnected || document.activeElement !== document.body) return;
  const now = document.getElementById("now");
  now.focus({ preventScroll: true });
  now.scrollIntoView({ block: "nearest" });
});

// The server drops picks that are no longer legal, and the address must follow.
document.addEventListener("page:changed", () => {
  if (!location.search.includes("pick=")) return;
  const kept = JSON.parse(theatre().dataset.picks ?? "[]");
  history.replaceState(null, "", address(kept.map((id) => ["pick", id])));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-point]");
  if (!link) return;
  event.preventDefault();
  point(link.href);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-point]")) return;
  event.preventDefault();
  point(`?${new URLSearchParams(new FormData(event.target))}`, true);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !document.getElementById("choice")) return;
  map().focus();
  point(address([]));
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-sends]")) return;
  // Until the server answers, the button would still send the earlier choice.
  document.querySelector("#commit button")?.setAttribute("disabled", "");
  point(`?${new URLSearchParams(new FormData(target.form))}`);
});
