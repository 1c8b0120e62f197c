from celery import shared_task
from django.conf import settings

from accounts import account_mail


@shared_task
def send_letters() -> None:
    if settings.MAIL_ENABLED:
        account_mail.send_due()
