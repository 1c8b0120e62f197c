import os
from typing import Any

from celery.signals import task_prerun
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.core.signals import request_started
from django.db.models.signals import pre_migrate

from salient import folders
from salient.backups import making
from web import restore_mark


def catch_up(**signal: Any) -> None:
    """Before each request and task: a restore brings its own key, and outdates the cache."""
    if restore_mark.is_new():
        if not os.environ.get("SALIENT_SECRET_KEY"):
            settings.SECRET_KEY = folders.secret_key(settings.DATA_DIR)
        cache.clear()


def connect() -> None:
    if making.on_sqlite():
        # It is sent once for each app, and any one of them will do.
        pre_migrate.connect(making.before_migration, sender=apps.get_app_config("accounts"))
        request_started.connect(catch_up)
        task_prerun.connect(catch_up)
