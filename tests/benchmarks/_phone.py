"""A phone on a slow line, which notes what it waits for."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Locator

LATENCY_MS = 150
BITS_A_SECOND = 1_600_000
# A connection can be used again just before its last reply is reported as finished.
SLACK_MS = 20

# In the tab's storage, which outlives a page that is replaced. The map's modules have all run by
# DOMContentLoaded, and its style sheets have come.
STOPWATCH = """if (location.protocol === "http:") {
  addEventListener("pointerup", () => { sessionStorage.tapped = Date.now(); }, true);
  for (const name of ["DOMContentLoaded", "page:changed"]) {
    document.addEventListener(name, () => { sessionStorage.shown = Date.now(); });
  }
}"""


class Wait(NamedTuple):
    ms: float
    in_series: int
    requests: int
    size: float


@dataclass
class Trip:
    """Times are in ms since 1970."""

    sent: float
    answered: float
    size: float


class Phone:
    def __init__(self, browser: Browser, site: str, session: str) -> None:
        # What a service worker fetches is not reported to the page, and so could not be counted.
        context = browser.new_context(
            base_url=site,
            viewport={"width": 390, "height": 844},
            is_mobile=True,
            has_touch=True,
            service_workers="block",
        )
        context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        context.add_init_script(STOPWATCH)
        self.page = context.new_page()
        self.events: list[dict[str, Any]] = []
        tools = context.new_cdp_session(self.page)
        for name in ("requestWillBeSent", "responseReceived", "loadingFinished"):
            tools.on(f"Network.{name}", lambda event: self.events.append(event))
        tools.send("Network.enable")
        speed = BITS_A_SECOND / 8
        line = {"latency": LATENCY_MS, "downloadThroughput": speed, "uploadThroughput": speed}
        tools.send("Network.emulateNetworkConditions", {"offline": False, **line})

    def visit(self, path: str) -> Wait:
        self.events.clear()
        self.page.goto(path)
        return self._wait(self.page.evaluate("performance.timeOrigin"))

    def tap(self, what: Locator, until: str) -> Wait:
        self.page.wait_for_timeout(500)
        self.events.clear()
        what.tap()
        self.page.wait_for_selector(until, state="attached")
        self.page.wait_for_load_state()
        return self._wait(self.page.evaluate("Number(sessionStorage.tapped)"))

    def _wait(self, began: float) -> Wait:
        self.page.wait_for_timeout(300)
        shown = self.page.evaluate("Number(sessionStorage.shown)")
        trips = [trip for trip in _trips(self.events) if trip.answered <= shown + SLACK_MS]
        return Wait(shown - began, _in_series(trips), len(trips), sum(trip.size for trip in trips))


def _trips(events: list[dict[str, Any]]) -> list[Trip]:
    """Those that crossed the line and were waited for."""
    asked = [event for event in events if "request" in event]
    clock = asked[0]["wallTime"] - asked[0]["timestamp"]
    wanted = {event["requestId"] for event in asked if _is_waited_for(event)}
    ends = {event["requestId"]: event for event in events if "encodedDataLength" in event}
    trips = []
    for event in events:
        reply = event.get("redirectResponse") or event.get("response")
        if not reply or event["requestId"] not in wanted & ends.keys():
            continue
        end = ends[event["requestId"]]
        size = (reply if "redirectResponse" in event else end)["encodedDataLength"]
        if size and not reply.get("fromDiskCache"):
            sent = reply["timing"]["requestTime"] + reply["timing"]["sendStart"] / 1000
            # A page's first bytes already name its files.
            answered = (event if event["type"] == "Document" else end)["timestamp"]
            trips.append(Trip(1000 * (clock + sent), 1000 * (clock + answered), size))
    return trips


def _is_waited_for(event: dict[str, Any]) -> bool:
    """Nothing waits for a poll, an icon or the style sheet for printing."""
    request = event["request"]
    aside = "If-None-Match" in request["headers"] or "/css/print." in request["url"]
    return not aside and event["type"] in ("Document", "Fetch", "Script", "Stylesheet")


def _in_series(trips: list[Trip]) -> int:
    """The longest chain of requests, each sent only once the one before was answered."""
    chains: list[tuple[Trip, int]] = []
    for trip in sorted(trips, key=lambda trip: trip.sent):
        before = (length for other, length in chains if other.answered <= trip.sent + SLACK_MS)
        chains.append((trip, 1 + max(before, default=0)))
    return max((length for _, length in chains), default=0)
