from django.conf import settings

from accounts.models import User
from salient.backups import making
from salient.celery import app


@app.task
def back_up() -> None:
    # An empty site has nothing to lose, and would use up the day's backup.
    if making.on_sqlite() and not settings.DEMO and User.objects.exists():
        making.daily()
