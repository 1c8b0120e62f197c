from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation

View = Callable[[HttpRequest], HttpResponse]


def own_language(view: View) -> View:
    """Middleware: the language that a person chose comes before their browser's."""

    def respond(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        return view(request)

    return respond
