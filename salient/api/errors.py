"""Every failure as `{"code", "detail"}`: a code for programs, and a sentence for people."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.template.defaultfilters import filesizeformat
from django.utils.log import log_response
from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.exceptions import APIException, NotAuthenticated

from mapgraph.remarks import MapError
from rulekit.refusal import Forbidden, Malformed, Refusal
from salient.api.rendering import JSON, encode

RETRY_SECONDS = "5"


class Error(Struct, frozen=True):
    code: str
    detail: str


class Problem(Exception):
    """A failure of the request as HTTP, already worded. The rules raise `Refusal` instead."""

    def __init__(self, status: int, code: str, detail: str, retry_after: int = 0) -> None:
        super().__init__(status, code, detail)
        self.retry_after = retry_after
        self.status, self.code, self.detail = status, code, detail

    def response(self) -> HttpResponse:
        body = encode(Error(self.code, self.detail))
        response = HttpResponse(body, content_type=JSON, status=self.status)
        if self.status == 401:
            response["WWW-Authenticate"] = "Token"
        if self.status == 503:
            response["Retry-After"] = RETRY_SECONDS
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        return response


def unavailable() -> Problem:
    detail = _("The site cannot reach its database just now. Try again in a moment.")
    return Problem(503, "unavailable", detail)


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if problem := _as_problem(error, context["view"]):
        return problem.response()
    if settings.DEBUG:
        return None
    # Reported as Django would, but without its HTML page.
    request = context["request"]._request
    got_request_exception.send(sender=None, request=request)
    if isinstance(error, OperationalError | InterfaceError):
        response = unavailable().response()
    else:
        response = Problem(500, "server_error", _("Something went wrong on the server.")).response()
    log_response(
        "%s: %s",
        response.reason_phrase,
        request.path,
        response=response,
        request=request,
        exception=error,
    )
    return response


def _as_problem(error: Exception, view: Any) -> Problem | None:
    match error:
        case Problem():
            return error
        case Refusal():
            statuses = {Malformed: 400, Forbidden: 403}
            status = next((statuses[kind] for kind in statuses if isinstance(error, kind)), 409)
            return Problem(status, error.code, view.word_refusal(error))
        case MapError(remark=remark):
            return Problem(400, "bad_map", _(remark.template) % remark.params)
        case Http404():
            return Problem(404, "not_found", _("This does not exist, or is not yours to see."))
        case NotAuthenticated():
            detail = _("Log in, or send the header “Authorization: Token …”.")
            return Problem(401, "not_authenticated", detail)
        case APIException():
            return Problem(error.status_code, error.default_code, str(error.detail))
        case RequestDataTooBig():
            limit = filesizeformat(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
            detail = _("The request is larger than the limit of %(limit)s.") % {"limit": limit}
            return Problem(413, "too_large", detail)
        case SuspiciousOperation() | UnreadablePostError() | MultiPartParserError():
            return Problem(400, "bad_request", _("The request could not be read."))
    return None
