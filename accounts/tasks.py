from celery import shared_task

from accounts import account_mail


@shared_task
def send_letters() -> None:
    account_mail.send_due()
