import errno
import os
import signal
import socket
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, connection, connections
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import OwnerLink, User
from salient import memory, network, scheduler, schema
from salient.hosting import stored
from web import disk

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
WILDCARDS = (EVERYWHERE, "::")
WORKERS = 2


class Command(BaseCommand):
    help = _("Migrates, then serves the site. With no REDIS_URL it also closes phases itself.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default=os.environ.get("SALIENT_HOST"),
            help=_("The address to listen on (127.0.0.1). With --lan, the one to put in links."),
        )
        parser.add_argument(
            "--port",
            type=int,
            default=os.environ.get("SALIENT_PORT") or os.environ.get("PORT") or 8000,
            help=_("8000; 0 takes a free one."),
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=os.environ.get("SALIENT_WORKERS") or None,
            help=_("How many processes serve pages, with PostgreSQL and Redis (2)."),
        )
        parser.add_argument(
            "--lan", action="store_true", help=_("Serve the other devices on this network too.")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        # Both take the same way out. A script's background job starts with SIGINT ignored.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        host = (options["host"] or "").strip("[]")
        bound = EVERYWHERE if options["lan"] else host or LOOPBACK
        processes = _processes(options["workers"])
        # The port comes first: if another copy has it, that copy's data must be left alone.
        with suppress(KeyboardInterrupt), _listen(bound, options["port"]) as listener:
            bound, port = listener.getsockname()[:2]
            address = self.settle_address(host, port, options["lan"])
            try:
                news = self.prepare(address, options)
            except OperationalError as error:
                if found := disk.fault_behind(error):
                    raise CommandError(" ".join(disk.word_for_owner(found))) from error
                reason = str(error).partition("\n")[0]
                raise CommandError(_("The database cannot be used: %s") % reason) from error
            connections.close_all()
            memory.settle()
            news += ["", _("Press Ctrl-C to stop.")]
            # Each server is imported only if it is used, to save the other's memory.
            if processes:
                from salient import workers

                listener.close()
                workers.Server(bound, port, processes, lambda: self.say(*news)).serve()
                return
            from salient import one_process

            server = one_process.Server(listener)
            with scheduler.running(self.schedule()):
                self.say(*news)
                server.serve()

    def settle_address(self, host: str, port: int, lan: bool) -> str:
        """Lets in every name that the site is served under, and returns the address to print."""
        names = [f"[{host}]" if ":" in host else host] if host and host not in WILDCARDS else []
        shown = names[0] if names else LOOPBACK
        if lan or host in WILDCARDS:
            names += network.own_addresses()
            if lan and names:
                settings.SITE_URL = settings.SITE_URL or f"http://{names[0]}:{port}"
            elif lan:
                self.stderr.write(_("This computer is on no network, so no phone can reach it."))
            computer = socket.gethostname()
            names += [computer, f"{computer.partition('.')[0]}.local"]
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *names]
        return settings.SITE_URL or f"http://{shown}:{port}"

    def prepare(self, address: str, options: dict[str, Any]) -> list[str]:
        """Gets the database ready, and returns the lines to print once the site is up."""
        if disk.probe() == "read_only":
            raise CommandError(" ".join(disk.word_for_owner("read_only")))
        schema.migrate()
        news = [
            _("Salient is running at %s") % f"{address}/",
            _("Its files are in %s") % settings.DATA_DIR,
        ]
        if public := stored.addresses(stored.read()):
            news.append(_("Its public address is %s") % f"{public[0]}/")
        if settings.REDIS_URL:
            news.append(
                _("REDIS_URL is set: phases close only while Celery beat and a worker run.")
            )
        if User.objects.filter(is_superuser=True).exists():
            OwnerLink.objects.all().delete()
            return news
        with schema.lock():
            link = OwnerLink.objects.first() or OwnerLink.objects.create()
        return [
            *news,
            "",
            _("Open this link to create the site’s owner. It works once:"),
            f"  {address}{reverse('owner_setup', args=[link.token])}",
        ]

    def schedule(self) -> dict[str, scheduler.Entry]:
        return {} if settings.REDIS_URL else dict(settings.CELERY_BEAT_SCHEDULE)

    def say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        # A pipe would hold the address back until the server had stopped.
        self.stdout.flush()


def _processes(wanted: int | None) -> int | None:
    """How many workers granian gets, or None for a site that must stay in this one process."""
    if wanted is not None and wanted < 1:
        raise CommandError(_("--workers is a number from 1 up."))
    if settings.REDIS_URL and connection.vendor == "postgresql":
        if not find_spec("granian"):
            raise CommandError(
                _("PostgreSQL with Redis needs granian: install Salient’s server extra.")
            )
        return wanted or WORKERS
    if wanted not in (None, 1):
        raise CommandError(_("More than one worker needs REDIS_URL and a PostgreSQL DATABASE_URL."))
    return None


def _listen(host: str, port: int) -> socket.socket:
    if port not in range(65536):
        raise CommandError(_("A port is a number from 0 to 65535."))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port %(port)s is in use. Stop what is using it, or choose another --port.")
        else:
            message = _("Cannot listen on %(host)s, port %(port)s: %(reason)s.")
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else _("unknown host")
        raise CommandError(message % {"host": host, "port": port, "reason": reason}) from error
