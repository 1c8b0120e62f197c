"""Files that pages and API routes hand out."""

from hashlib import sha256
from io import SEEK_END
from typing import IO

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header

SVG, PNG, WEBP = "image/svg+xml", "image/png", "image/webp"
PIECE = 1024 * 1024


def download(request: HttpRequest, content: bytes, media_type: str, name: str) -> HttpResponse:
    etag = f'"{sha256(content).hexdigest()[:24]}"'
    response = HttpResponse(content, content_type=media_type)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    response["Cache-Control"] = "private, no-cache"
    response["ETag"] = etag
    return get_conditional_response(request, etag=etag, response=response) or response


def download_file(
    request: HttpRequest, file: IO[bytes], media_type: str, name: str
) -> HttpResponseBase:
    """As `download`, with no more than a piece in memory. It closes the file."""
    size = file.seek(0, SEEK_END)
    file.seek(0)
    if size <= PIECE:
        with file:
            return download(request, file.read(), media_type, name)
    digest = sha256()
    while piece := file.read(PIECE):
        digest.update(piece)
    file.seek(0)
    etag = f'"{digest.hexdigest()[:24]}"'
    response = FileResponse(file, as_attachment=True, filename=name, content_type=media_type)
    response.block_size = PIECE // 4
    response["Cache-Control"], response["ETag"] = "private, no-cache", etag
    if unchanged := get_conditional_response(request, etag=etag):
        file.close()
        unchanged["Cache-Control"], unchanged["ETag"] = response["Cache-Control"], etag
    return unchanged or response
