from accounts import letters
from salient.celery import app


@app.task
def send_letters() -> None:
    letters.send_due()
