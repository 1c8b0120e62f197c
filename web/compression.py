import gzip
import io
import secrets

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

LARGE = 64_000
# On a map's coordinates, Django's level 6 takes five times as long, to save an eighth.
QUICK = 2


class Compression(GZipMiddleware):
    """Django's, but quicker over a large page."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, FileResponse) or response.get("Content-Type") == "application/zip":
            # Left whole, a file keeps its length, and the web server sends it with no thread.
            return response
        if not (
            isinstance(response, HttpResponse)
            and len(response.content) > LARGE
            and response.get("Content-Type", "").startswith(("text/html", "application/json"))
            and "gzip" in request.headers.get("Accept-Encoding", "")
        ):
            return super().process_response(request, response)
        packed = io.BytesIO()
        # A name of random length, as Django gives, so that a reply's size betrays no secret.
        padding = "a" * (1 + secrets.randbelow(self.max_random_bytes))
        with gzip.GzipFile(padding, "wb", QUICK, packed, mtime=0) as file:
            file.write(response.content)
        response.content = packed.getvalue()
        response["Content-Length"], response["Content-Encoding"] = len(response.content), "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        if response.get("ETag", "").startswith('"'):
            response["ETag"] = f"W/{response['ETag']}"
        return response
