import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salient.settings")
# `serve` runs Django's checks. Here they would only load every view into memory.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("salient")
# For the apps' shared tasks, from any thread.
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
