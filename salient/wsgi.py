import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salient.settings")

from salient.chunked import with_lengths  # It reads the settings.
from salient.fairness import favour_short_requests

favour_short_requests()
application = with_lengths(get_wsgi_application())
