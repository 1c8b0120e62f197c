from missions.services import clearing
from salient.celery import app


@app.task
def clear_old_tables() -> None:
    clearing.clear_old_tables()
