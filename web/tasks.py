from celery import shared_task

from web import presses


@shared_task
def forget_presses() -> None:
    presses.forget_old()
