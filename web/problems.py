"""A request that fails as HTTP, and its reply in JSON."""

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct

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
        body = msgspec.json.encode(Error(self.code, str(self.detail)))
        response = HttpResponse(body, content_type="application/json", status=self.status)
        if self.status == 401:
            response["WWW-Authenticate"] = "Token"
        if self.status == 503:
            response["Retry-After"] = RETRY_SECONDS
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        return response


def busy() -> Problem:
    detail = _("The site is working on other pictures or files just now. Try again in a moment.")
    return Problem(503, "busy", detail)


def unavailable() -> Problem:
    detail = _("The site cannot reach its database just now. Try again in a moment.")
    return Problem(503, "unavailable", detail)
