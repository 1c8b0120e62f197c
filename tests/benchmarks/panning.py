"""Drags a 1,000-sector campaign map with a finger, on a phone-sized page, and times the frames."""

import math
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.processes import Installation

PLAYERS = 91
MOVES = 180
SLOWDOWN = 4
# Half as long again as a frame at 60 Hz.
LATE_MS = 25

# Every sector is held, which is the most that a map of this size can have to draw.
CAMPAIGN = f"""
import msgspec, networkx
from mapgraph.board import Board
from mapgraph.generators.continent import continent_map
from tests.factories import Club

chart = continent_map({PLAYERS}, seed=1)
realms = networkx.voronoi_cells(Board(chart).graph, [s.id for s in chart.sectors[5::11]])
position = {{f"Army {{capital}}": sorted(held) for capital, held in sorted(realms.items())}}
players = [{{"name": name, "sectors": held}} for name, held in position.items()]
Club({{}}, name="Panning", visibility="public", map=msgspec.to_builtins(chart), players=players)
"""

RECORD = """() => {
  const frames = window.frameTimes = [];
  let last;
  requestAnimationFrame(function frame(now) {
    if (last) frames.push(now - last);
    last = now;
    if (window.frameTimes === frames) requestAnimationFrame(frame);
  });
}"""


def drag(page, session):
    """Two laps of a circle, one touch event a frame. Returns the milliseconds between frames."""
    box = page.locator("sector-map").bounding_box()
    chart, places = page.locator(".chart"), set()

    def touch(kind, step):
        angle = 2 * math.tau * step / MOVES
        x = box["x"] + box["width"] / 2 + 130 * math.cos(angle)
        y = box["y"] + box["height"] / 2 + 130 * math.sin(angle)
        points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0)
    page.evaluate(RECORD)
    for step in range(1, MOVES + 1):
        touch("touchMove", step)
        if step % 40 == 0:
            places.add(chart.evaluate("svg => svg.style.transform"))
    frames = page.evaluate("window.frameTimes")
    touch("touchEnd", MOVES)
    assert len(places) > 1, "The map did not move."
    return frames


def work_done(session):
    """Processor time of the page's main thread, in ms. Other programs disturb it little."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def report(name, frames):
    print(
        f"{name:34} median {statistics.median(frames):5.1f} ms"
        f"  95th percentile {statistics.quantiles(frames, n=20)[-1]:5.1f} ms"
        f"  worst {max(frames):6.1f} ms"
        f"  late {sum(frame > LATE_MS for frame in frames)} of {len(frames)}"
    )


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), SALIENT_SWEEP_SECONDS="15") as site,
        sync_playwright() as playwright,
    ):
        _, port = site.serve()
        site.run("shell", "-c", CAMPAIGN)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(
            viewport={"width": 390, "height": 844},
            device_scale_factor=2,
            is_mobile=True,
            has_touch=True,
        )
        reply = page.goto(f"http://127.0.0.1:{port}/campaigns/panning/")
        sectors = page.locator("#ground [data-sector]").count()
        size = reply.request.sizes()["responseBodySize"] / 1000
        print(f"Chromium {browser.version}: {sectors} sectors, a page of {size:.0f} kB as sent")
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        for view, presses in (("Most of the map", 1), ("Close enough to tap", 3)):
            for _ in range(presses):
                page.get_by_role("button", name="Zoom in").click()
            page.wait_for_timeout(1500)
            for rate in (1, SLOWDOWN):
                session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
                before = work_done(session)
                report(view if rate == 1 else f"{view}, CPU ÷ {rate}", drag(page, session))
                if rate == 1:
                    work = (work_done(session) - before) / MOVES
                    print(f"{'':34} {work:.1f} ms of the page's processor time for each move")
            session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
