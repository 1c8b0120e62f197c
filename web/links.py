import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def shareable(request: HttpRequest, path: str) -> str:
    """A link that works on other people's devices, even if the reader is on localhost."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def qr_code(link: str, title: str) -> SafeString:
    code = segno.make(link, error="m", micro=False)
    return mark_safe(
        code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", title=title)
    )
