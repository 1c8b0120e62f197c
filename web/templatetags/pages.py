"""Tags that any page may use."""

import secrets
from datetime import datetime
from html import escape
from urllib.parse import urlencode

import nh3
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from msgspec import Struct
from msgspec.structs import astuple

from mapgraph.drawing.symbols import ARTEFACT, NOTE, icon_badge
from mapgraph.icons import Icon
from rulekit.setting import DEFAULT_SETTING, Setting
from web import links, seen
from web.local_times import word_moment
from web.secret_addresses import is_secret
from web.visitors import known_as

register = template.Library()

_markdown = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "list", "blockquote", "newline", "escape", "link", "autolink"]
)
STORY_TAGS = {"p", "br", "em", "strong", "ul", "ol", "li", "blockquote", "a"}


@register.filter
def story(text: str) -> SafeString:
    """A little Markdown. Any HTML in it is shown as the text that it is."""
    html = _markdown.render(text)
    return mark_safe(nh3.clean(html, tags=STORY_TAGS, link_rel="nofollow ugc noopener"))


@register.simple_tag
def moment(at: datetime, time_zone: str = "UTC") -> SafeString:
    """In the club's time zone, until the browser rewrites it in the reader's."""
    worded = escape(word_moment(at, time_zone))
    return mark_safe(f'<time datetime="{at.isoformat()}" data-local>{worded}</time>')


@register.simple_tag
def with_moments(text: str, source: Struct, time_zone: str) -> SafeString:
    """A sentence that words the times in `source`, with each marked as `moment` marks it."""
    html: str = escape(text)
    for at in {value for value in astuple(source) if isinstance(value, datetime)}:
        html = html.replace(escape(word_moment(at, time_zone)), moment(at, time_zone))
    return mark_safe(html)


@register.simple_tag
def site_icon(icon: Icon) -> SafeString:
    return _icon(icon_badge(icon))


@register.simple_tag
def note_icon() -> SafeString:
    return _icon(NOTE)


@register.simple_tag
def setting_mark(setting: Setting) -> SafeString:
    """The attribute by which the style sheets dress a map or a sheet for its setting."""
    return mark_safe("" if setting == DEFAULT_SETTING else f' data-setting="{escape(setting)}"')


@register.simple_tag
def artefact_icon() -> SafeString:
    return _icon(ARTEFACT)


def _icon(drawing: str) -> SafeString:
    return mark_safe(
        f'<svg class="icon" viewBox="-13 -13 26 26" aria-hidden="true">{drawing}</svg>'
    )


@register.simple_tag(takes_context=True)
def log_in_url(context: template.Context) -> str:
    """Comes back here afterwards, unless this address may only be posted to."""
    request, url = context.get("request"), reverse("account_login")
    if request is None or request.method != "GET" or is_secret(request):
        return url
    if request.path == url:
        return str(request.get_full_path())
    return f"{url}?{urlencode({'next': request.get_full_path()})}"


@register.simple_tag
def once() -> SafeString:
    """For a form that makes something: sent twice with no script, it still makes one."""
    return format_html('<input type="hidden" name="press" value="{}">', secrets.token_urlsafe(12))


@register.simple_tag(takes_context=True)
def copied_at(context: template.Context) -> datetime | None:
    """Now, if the service worker is asking for this page in order to keep it."""
    request = context.get("request")
    return timezone.now() if request and "X-Offline-Copy" in request.headers else None


@register.simple_tag
def signup_is_open() -> bool:
    return settings.OPEN_SIGNUP


@register.simple_tag(takes_context=True)
def visitor_key(context: template.Context) -> int | str:
    """What the device keeps this reader's things under."""
    user = context.get("user")
    return (user and known_as(user)) or ""


register.filter(seen.digest)
register.simple_tag(links.qr_code)
register.simple_tag(word_moment, name="club_time")
