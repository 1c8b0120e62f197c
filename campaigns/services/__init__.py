"""The only code that writes. Pages, the API, the admin and Celery all come through here."""
