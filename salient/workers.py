"""The site in several processes, through granian."""

import os
import socket
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from salient.open_files import room_for

# Each thread keeps a database connection, and PostgreSQL allows 100 unless told otherwise.
THREADS = 4
# For each process. Granian counts idle kept-alive connections too, and open tabs hold many.
CONNECTION_LIMIT = 1000
SECONDS_TO_FINISH = 8


class Server(Granian):  # type: ignore[misc, valid-type, unused-ignore]
    def __init__(self, host: str, port: int, workers: int, announce: Callable[[], None]) -> None:
        # A worker that is spawned and not forked reads the settings afresh.
        os.environ["SALIENT_ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
        os.environ["SALIENT_LAN_URL"] = settings.SITE_URL
        super().__init__(
            "salient.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS,
            backpressure=room_for(CONNECTION_LIMIT),
            respawn_failed_workers=True,
            workers_kill_timeout=SECONDS_TO_FINISH,
            log_level=LogLevels.error,
        )
        self.own_address = ({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
        self.announce = announce

    def startup(self, *args: Any, **kwargs: Any) -> None:
        super().startup(*args, **kwargs)
        # On Linux each worker opens the port for itself, some time after it has been started.
        while not (self.interrupt_signal or self.interrupt_children):
            try:
                socket.create_connection(self.own_address, timeout=1).close()
            except OSError:
                time.sleep(0.05)
            else:
                self.announce()
                return
