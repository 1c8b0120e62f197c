"""Firefox, driven through Marionette, its own remote control: JSON, each message after its size."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager

PATIENCE = 60
PREFERENCES = {
    "marionette.port": 0,
    # The site is at 127.0.0.1, so Firefox has no name to look up.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "intl.accept_languages": "en-GB",
}


class Refused(Exception):
    pass


def eventually(attempt, what):
    """A page that is being replaced or patched refuses commands, so those are tried again."""
    give_up, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < give_up:
        try:
            if found := attempt():
                return found
        except Refused as refusal:
            last = refusal
        time.sleep(0.1)
    raise AssertionError(f"Firefox never got to this: {what} ({last})")


@contextmanager
def running(program, profile, site):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
    process = subprocess.Popen(command, env={**os.environ, "HOME": str(profile)})
    try:
        note = profile / "MarionetteActivePort"
        port = eventually(lambda: note.exists() and note.read_text(encoding="utf-8"), "starting")
        with (
            socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as line,
            line.makefile("rwb") as stream,
        ):
            yield Firefox(stream, site)
    finally:
        process.terminate()
        process.wait()


class Firefox:
    def __init__(self, stream, site):
        self.stream, self.site = stream, site
        self._read()
        self.ask("NewSession", unhandledPromptBehavior="accept")
        self.ask("SetWindowRect", width=1440, height=900)

    def _read(self):
        size = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(size)))

    def ask(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._read()
        if error:
            raise Refused(f"{error['error']}: {error['message']}")
        return result.get("value") if isinstance(result, dict) else result

    def run(self, script, *args):
        return self.ask("ExecuteScript", script=script, args=args)

    def open(self, path):
        self.ask("Navigate", url=self.site + path)

    def _find(self, selector, text=""):
        script = """
          const [selector, text] = arguments;
          if (document.readyState !== "complete") return null;
          return [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(text));
        """
        return self.run(script, selector, text)

    def _act(self, command, selector, words, **parameters):
        def attempt():
            if element := self._find(selector, words):
                self.ask(command, id=next(iter(element.values())), **parameters)
            return element

        eventually(attempt, f"{selector} {words}")

    def click(self, selector, text=""):
        self._act("ElementClick", selector, text)

    def press(self, name):
        self.click("main button, main a", name)

    def type(self, selector, text):
        self._act("ElementSendKeys", selector, "", text=text)

    def sees(self, text, within="body"):
        eventually(lambda: self._find(within, text), text)

    def tap(self, sector):
        """At the sector's own point, since the middle of its box may be a neighbour's."""
        self.sees("", "sector-map .chart[style]")
        x, y = self.run(
            """
            const sector = document.querySelector(`[data-sector="${arguments[0]}"]`);
            const at = new DOMPoint(...sector.dataset.at.split(" ").map(Number));
            const { x, y } = at.matrixTransform(sector.getScreenCTM());
            return [Math.round(x), Math.round(y)];
            """,
            sector,
        )
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.ask("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
