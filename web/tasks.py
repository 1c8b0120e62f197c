from celery import shared_task
from django.core.management import call_command

from web import presses


@shared_task
def forget_presses() -> None:
    presses.forget_old()


@shared_task
def forget_sessions() -> None:
    call_command("clearsessions")
