"""Waitress hangs up after a reply with no length, so each unchanged poll would reconnect."""

from waitress.channel import HTTPChannel
from waitress.task import WSGITask


class Task(WSGITask):
    def set_close_on_finish(self) -> None:
        headers = self.request.headers  # type: ignore[attr-defined]
        asked_to = "close" in headers.get("CONNECTION", "").lower()
        if self.has_body or self.version != "1.1" or asked_to:
            super().set_close_on_finish()


class Channel(HTTPChannel):
    task_class = Task
