from celery import shared_task
from django.conf import settings

from accounts.push.sending import send_samples
from campaigns.features import demo
from campaigns.features.archives.importing import arriving
from campaigns.features.simulation import service as simulation
from campaigns.features.webhooks import service as webhooks
from campaigns.notices import inbox, mail, push
from campaigns.services import clock


@shared_task
def sweep() -> None:
    """Queues one task for each campaign that is due, so that none waits for another."""
    for campaign_id in clock.begin_sweep():
        settle.delay(campaign_id)


@shared_task(acks_late=True)
def settle(campaign_id: int) -> None:
    clock.settle_if_due(campaign_id)


@shared_task
def play_bots() -> None:
    """Only `salient demo` schedules this."""
    demo.play_bots()


@shared_task
def sweep_webhooks() -> None:
    for webhook_id in webhooks.due_webhooks():
        post_to_webhook.delay(webhook_id)


@shared_task
def post_to_webhook(webhook_id: int) -> None:
    webhooks.post_due(webhook_id)


@shared_task
def simulate() -> None:
    """One short batch, so that a worker is soon free for the sweep again."""
    simulation.play_batch()


@shared_task
def clear_abandoned_imports() -> None:
    arriving.clear_abandoned()


@shared_task
def send_notices() -> None:
    if settings.MAIL_ENABLED:
        mail.send_due()


@shared_task
def send_pushes() -> None:
    send_samples()
    push.send_due()


@shared_task
def forget_notices() -> None:
    inbox.forget_old()
