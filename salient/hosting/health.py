"""The checks that the Site page and `salient doctor` both show, each with its cure."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct
from redis import Redis, RedisError

from accounts.models import User
from campaigns.selectors.desk import last_sweep
from rulekit.text import MB
from salient.backups import making
from salient.hosting import deliveries, service, stored
from web import disk
from web.local_times import word_moment
from web.sizes import word_size

CheckState = Literal["ok", "advice", "wrong"]
Finding = tuple[CheckState, str, str]

LEAST_FREE_BYTES = 200 * MB
# A backup needs room for a copy of the database, its zip, and a copy of that to hand out.
COPIES = 3
BACKUP_WITHIN = timedelta(days=2)
FIRST_BACKUP_WITHIN = timedelta(hours=1)


class HealthCheck(Struct, frozen=True):
    """`advice` is for something that a site can do without. `cure` is empty when all is well."""

    key: str
    title: str
    state: CheckState
    finding: str
    cure: str


def checks() -> list[HealthCheck]:
    return list(_checks())


def _checks() -> Iterator[HealthCheck]:
    database = HealthCheck("database", _("Database"), *_database())
    yield database
    if database.state == "ok":
        stored.refresh()
        yield HealthCheck("scheduler", _("Scheduler"), *_scheduler())
        yield HealthCheck("backup", _("Last backup"), *_backup())
        yield HealthCheck("deliveries", _("Deliveries"), *_deliveries())
        yield HealthCheck("address", _("Public address"), *_address())
        yield HealthCheck("mail", _("Mail"), *_mail())
    yield HealthCheck("disk", _("Free disk"), *_disk())
    if settings.REDIS_URL:
        yield HealthCheck("redis", "Redis", *_redis())
    if settings.DEBUG:
        finding = _("Error pages show this site’s code and settings to anyone.")
        cure = _("Remove SALIENT_DEBUG, and restart the site.")
        yield HealthCheck("debug", _("Debugging"), "wrong", finding, cure)


def _database() -> Finding:
    if making.on_sqlite() and not making.live_database().exists():
        cure = _("Start one with “salient serve”, or give your site’s folder in SALIENT_DATA_DIR.")
        return "wrong", _("There is no site in %s yet.") % settings.DATA_DIR, cure
    try:
        migrations = MigrationExecutor(connection)
    except Error as error:
        if found := disk.fault_behind(error):
            return "wrong", *disk.word_for_owner(found)
        finding = _("The database cannot be used: %s") % str(error).partition("\n")[0]
        if making.on_sqlite():
            return (
                "wrong",
                finding,
                _("If it is damaged, put back a backup with “salient restore”."),
            )
        return "wrong", finding, _("Check that PostgreSQL is running, and check DATABASE_URL.")
    if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
        finding = _("The database is older than this release.")
        return "wrong", finding, _("Restart “salient serve”, or run “salient migrate”.")
    return "ok", _("The database answers, and is up to date."), ""


def _scheduler() -> Finding:
    ran_at, stalled = last_sweep()
    if not stalled:
        return "ok", _("The scheduler is running, so phases close on time."), ""
    if ran_at:
        finding = _("No phase has been closed on time since the scheduler last ran: %(when)s.")
        finding %= {"when": word_moment(ran_at, "UTC")}
    else:
        finding = _("The scheduler has never run, so no phase closes on time.")
    if settings.REDIS_URL:
        return "wrong", finding, _("Start Celery beat and a worker, with this site’s settings.")
    return "wrong", finding, _("Start “salient serve” and leave it running, or restart it.")


def _backup() -> Finding:
    now, downloaded = timezone.now(), stored.read().backup_downloaded_at
    if not making.on_sqlite():
        cure = _("Salient makes no daily backup of PostgreSQL. Run pg_dump daily, or download one.")
        if not downloaded:
            return "advice", _("No backup has been downloaded."), cure
        finding = _("Last downloaded: %(when)s.") % {"when": word_moment(downloaded, "UTC")}
        return (
            ("ok", finding, "") if now - downloaded < BACKUP_WITHIN else ("advice", finding, cure)
        )
    cure = _("Run “salient backup”: it makes one, or says why it cannot.")
    if not (made := making.newest_at()):
        if User.objects.filter(date_joined__lt=now - FIRST_BACKUP_WITHIN).exists():
            return "wrong", _("This site has no backup."), cure
        return "ok", _("This site is new. Its first backup comes within ten minutes."), ""
    finding = _("Last made: %(when)s.") % {"when": word_moment(made, "UTC")}
    return ("ok", finding, "") if now - made < BACKUP_WITHIN else ("wrong", finding, cure)


def _deliveries() -> Finding:
    if not (troubles := list(deliveries.troubles())):
        return "ok", _("No delivery is failing."), ""
    findings, cures = zip(*troubles, strict=True)
    return "wrong", " ".join(findings), " ".join(dict.fromkeys(cures))


def _address() -> Finding:
    cure = _("Put a tunnel or Caddy in front, and give its https address on the Site page.")
    if not settings.SITE_URL:
        return "advice", _("None is set, so links use the address that each reader came by."), cure
    known = {"address": settings.SITE_URL}
    if not settings.SITE_URL.startswith("https:"):
        finding = _("Links use %(address)s, where passwords travel unencrypted.")
        return "advice", finding % known, cure
    return "ok", _("Links use %(address)s.") % known, ""


def _mail() -> Finding:
    if not settings.MAIL_ENABLED:
        finding = _("No mail server is set, so nobody gets mail.")
        return "advice", finding, _("Give one on the Site page, and send a test.")
    if (row := stored.read()).mail_test_failure:
        finding, again = _("The last test failed."), _("Then send another test.")
        cure = service.cure_for(row.mail_test_failure)
        return "wrong", f"{finding} {row.get_mail_test_failure_display()}", f"{cure} {again}"
    return "ok", _("Mail goes out as %(sender)s.") % {"sender": settings.DEFAULT_FROM_EMAIL}, ""


def _disk() -> Finding:
    if found := disk.fault():
        return "wrong", *disk.word_for_owner(found)
    free, needed = shutil.disk_usage(settings.DATA_DIR).free, LEAST_FREE_BYTES
    if making.on_sqlite() and making.live_database().exists():
        needed = max(needed, COPIES * making.live_database().stat().st_size)
    finding = _("Room left: %(size)s.") % {"size": word_size(free)}
    if free >= needed:
        return "ok", finding, ""
    cure = _("Make at least %(size)s free on the disk that holds %(folder)s.")
    return "wrong", finding, cure % {"size": word_size(needed), "folder": settings.DATA_DIR}


def _redis() -> Finding:
    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2
        ) as redis:
            redis.ping()
    except (RedisError, ValueError):
        cure = _("Check that Redis is running, and check REDIS_URL.")
        return "wrong", _("Redis does not answer."), cure
    return "ok", _("Redis answers."), ""
