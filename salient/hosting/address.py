"""What SALIENT_URL does for a whole site, done request by request for a stored address.

The computer's own address stays plain HTTP, so that its owner can always get back in.
"""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from salient.hosting import stored
from web.guards.policy import View


def stored_address(view: View) -> View:
    """Middleware. It goes before all that read the host or set a cookie."""

    def respond(request: HttpRequest) -> HttpResponse:
        stored.refresh()
        if not (known := settings.STORED_ADDRESSES):
            return view(request)
        meta = request.META
        if (origin := meta.get("HTTP_ORIGIN")) in known:
            # The browser names the address that it used, whatever a proxy made of it. Django
            # reads CSRF_TRUSTED_ORIGINS only once.
            meta["HTTP_X_FORWARDED_PROTO"], meta["HTTP_HOST"] = urlsplit(origin)[:2]
        secure = f"https://{meta.get('HTTP_HOST')}"
        if secure in known and meta.get("HTTP_X_FORWARDED_PROTO") == "http":
            return redirect(secure + request.get_full_path(), preserve_request=True)
        response = view(request)
        if request.is_secure():
            _keep_to_https(response)
        return response

    return respond


def _keep_to_https(response: HttpResponse) -> None:
    for cookie in response.cookies.values():
        cookie["secure"] = True
    if settings.HSTS_SECONDS:
        response["Strict-Transport-Security"] = f"max-age={settings.HSTS_SECONDS}"
