from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from accounts.views import account_of

View = Callable[..., HttpResponse]


def library_page(*methods: str) -> Callable[[View], View]:
    """For organisers. A `number` in the address reaches the view as one of the caller's maps."""

    def decorate(view: View) -> View:
        @login_required
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
        @wraps(view)
        def guarded(request: HttpRequest, number: int | None = None, **path: Any) -> HttpResponse:
            account = account_of(request)
            if number is not None:
                return view(request, get_object_or_404(account.maps, pk=number), **path)
            if not account.may_organise:
                raise PermissionDenied
            return view(request, **path)

        return guarded

    return decorate
