from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.template.loader import render_to_string

from web.guards.policy import View


def explain_wrong_method(view: View) -> View:
    """Middleware. Django's 405 is a blank page, and has no handler to replace."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if isinstance(response, HttpResponseNotAllowed):
            response.content = render_to_string("405.html", request=request)
        return response

    return respond
