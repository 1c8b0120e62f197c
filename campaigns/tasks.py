from campaigns.services import clock, demo
from salient.celery import app


@app.task
def sweep() -> None:
    """Queues one task for each campaign that is due, so that none waits for another."""
    for campaign_id in clock.begin_sweep():
        settle.delay(campaign_id)


@app.task(acks_late=True)
def settle(campaign_id: int) -> None:
    clock.settle_if_due(campaign_id)


@app.task
def play_bots() -> None:
    """Only `salient demo` schedules this."""
    demo.play_bots()
