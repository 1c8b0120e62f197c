"""One press is one action, however many times it arrives.

A form that carries a `press` key is carried out once. A view has done its work when it redirects
and leaves no error, and a repeat is then sent to the same place.
"""

import time
from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils import timezone

from web.models import Press
from web.visitors import known_as

# Longer than a device keeps trying.
KEPT = timedelta(days=60)
# After this, whatever was carrying a press out is taken to have died.
ABANDONED = timedelta(minutes=2)
WAITS, WAIT_SECONDS = 50, 0.1


def key_of(request: HttpRequest) -> str | None:
    if not request.POST.get("press"):
        return None
    sent = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    files = [
        (file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)
    ]
    return sha256(ascii((known_as(request.user), request.path, sent, files)).encode()).hexdigest()


def begin(key: str) -> HttpResponse | None:
    """None if the caller is to carry the press out, and then `finish` it. Otherwise the answer."""
    for _ in range(WAITS):
        now = timezone.now()
        try:
            with transaction.atomic():
                Press.objects.create(key=key, at=now)
        except IntegrityError:
            earlier = Press.objects.filter(key=key)
            if location := earlier.values_list("location", flat=True).first():
                return HttpResponseRedirect(location)
            if earlier.filter(location="", at__lt=now - ABANDONED).update(at=now):
                return None
            time.sleep(WAIT_SECONDS)
        else:
            return None
    return HttpResponse(status=503, headers={"Retry-After": "5"})


def finish(key: str, request: HttpRequest, response: HttpResponse) -> None:
    if was_taken(request, response):
        Press.objects.filter(key=key).update(location=response["Location"])
    else:
        Press.objects.filter(key=key).delete()


def was_taken(request: HttpRequest, response: HttpResponse) -> bool:
    if not isinstance(response, HttpResponseRedirect):
        return False
    if urlsplit(response.url).path == resolve_url(settings.LOGIN_URL):
        return False
    left = messages.get_messages(request)
    refused = any(message.level >= messages.ERROR for message in list(left))
    left.used = False  # type: ignore[union-attr]
    return not refused


def forget_old() -> None:
    Press.objects.filter(at__lt=timezone.now() - KEPT).delete()
