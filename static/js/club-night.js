// The server names the part of the evening that comes next. A swap leaves the page where it is.
let swapping = false;
document.addEventListener("submit", ({ submitter }) => (swapping = submitter?.name === "tap"));
document.addEventListener("form:sent", ({ detail }) => {
  if (detail.outcome === "done" && !swapping) document.getElementById(location.hash.slice(1))?.scrollIntoView();
});
