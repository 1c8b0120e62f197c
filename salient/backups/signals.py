from celery.signals import task_prerun
from django.apps import apps
from django.core.signals import request_started
from django.db.models.signals import pre_migrate

from salient.backups import making, noticing


def connect() -> None:
    if making.on_sqlite():
        # It is sent once for each app, and any one of them will do.
        pre_migrate.connect(making.before_migration, sender=apps.get_app_config("accounts"))
        request_started.connect(noticing.catch_up)
        task_prerun.connect(noticing.catch_up)
