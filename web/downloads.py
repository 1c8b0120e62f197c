"""Files that pages and API routes hand out."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header

SVG, PNG, WEBP = "image/svg+xml", "image/png", "image/webp"


def download(request: HttpRequest, content: bytes, media_type: str, name: str) -> HttpResponse:
    etag = f'"{sha256(content).hexdigest()[:24]}"'
    response = HttpResponse(content, content_type=media_type)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    response["Cache-Control"] = "private, no-cache"
    response["ETag"] = etag
    return get_conditional_response(request, etag=etag, response=response) or response
