from celery import shared_task

from missions.services import clearing


@shared_task
def clear_old_tables() -> None:
    clearing.clear_old_tables()
