"""What every campaign page starts from: the campaign, the viewer, and the seat being played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Concatenate, Literal, ParamSpec
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.views import account_of
from campaigns.models import Campaign, Player
from campaigns.notices.inbox import unread_count
from campaigns.selectors import access
from campaigns.selectors.access import Actor, Viewer
from campaigns.selectors.situation import Situation, read
from campaigns.wording.refusals import word_refusal
from rulekit.refusal import Refusal
from web.live import live_page
from web.seen import holding

P = ParamSpec("P")
Context = dict[str, Any]


@dataclass
class Visit:
    request: HttpRequest
    campaign: Campaign
    viewer: Viewer

    @property
    def account(self) -> User:
        """For all that a personal link may not do."""
        if self.viewer.link:
            raise PermissionDenied
        return account_of(self.request)

    @property
    def actor(self) -> Actor:
        """For playing a seat."""
        return self.viewer.link or self.account

    @property
    def posted(self) -> Any:
        return self.request.POST if self.request.method == "POST" else None

    @cached_property
    def situation(self) -> Situation:
        return read(self.campaign)

    @cached_property
    def seat(self) -> Player | None:
        """The viewer's own, or the one that an organiser has chosen with `?as=`."""
        chosen = self.request.GET.get("as") if self.viewer.is_organiser else None
        players = self.situation.players
        own = players.get(self.viewer.number or 0)
        return next((p for number, p in players.items() if str(number) == chosen), own)

    @property
    def standing_in(self) -> bool:
        return self.seat is not None and self.seat.number != self.viewer.number

    def player(self, number: int) -> Player:
        if number not in self.situation.players:
            raise Http404
        return self.situation.players[number]

    def require_map(self) -> None:
        if self.campaign.is_series:
            raise Http404

    def query(self, **params: Any) -> str:
        """A query string that keeps the seat being played."""
        if self.seat and self.standing_in:
            params = {"as": self.seat.number, **params}
        return "?" + urlencode(params, doseq=True) if params else ""

    def go_to(self, name: str, *args: object, query: str = "") -> HttpResponse:
        return redirect(reverse(name, args=[self.campaign.slug, *args]) + query)

    def context(self, more: Context) -> Context:
        situation = self.situation
        return {
            "visit": self,
            "campaign": self.campaign,
            "viewer": self.viewer,
            "seat": self.seat,
            "standing_in": self.standing_in,
            "seat_query": self.query(),
            "names": situation.names,
            "options": situation.setup.options.in_effect,
            "season": situation.game.season,
            **more,
        }

    def page(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, template, self.context(context))

    def live_page(
        self, template: str, context: Callable[[], Context], *more: object, address: str = ""
    ) -> HttpResponse:
        """`address` stands for the page's own in its ETag."""
        request = self.request
        # Logging in again changes the CSRF token, which the page's forms must then be given.
        logged_in = request.session.session_key
        stood_in_for = self.seat if "as" in request.GET else None
        secrets = access.secrets_seen(self.viewer, stood_in_for)
        # The envelope counts every campaign's notices.
        unread = unread_count(request.user) if isinstance(request.user, User) else 0
        page = address or request.get_full_path(), logged_in, secrets, unread
        etag = access.etag(self.campaign, self.viewer, *page, *more)
        return live_page(
            request, template, etag, lambda: self.context(context()) | {"unread": unread}
        )


def campaign_page(
    who: Literal["readers", "members", "organisers"], methods: tuple[str, ...] = ("GET",)
) -> Callable[[Callable[Concatenate[Visit, P], HttpResponse]], Callable[..., HttpResponse]]:
    """Posting always takes a member. The services check rights again, under the lock."""

    def decorate(
        view: Callable[Concatenate[Visit, P], HttpResponse],
    ) -> Callable[..., HttpResponse]:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, *args: Any, **kwargs: Any) -> HttpResponse:
            restricted = who != "readers" or request.method == "POST"
            campaign, viewer = access.find(slug, request.user)
            if restricted and not (request.user.is_authenticated or viewer.link):
                back = request.get_full_path() if "GET" in methods else campaign.get_absolute_url()
                return redirect_to_login(back)
            allowed = viewer.is_organiser if who == "organisers" else viewer.is_member
            if restricted and not allowed:
                raise PermissionDenied
            return view(Visit(request, campaign, viewer), *args, **kwargs)

        return require_http_methods([*methods, *(["HEAD"] if "GET" in methods else [])])(guarded)

    return decorate


def one_at_a_time(
    view: Callable[Concatenate[Visit, P], HttpResponse],
) -> Callable[Concatenate[Visit, P], HttpResponse]:
    """For a page that compares what its form saw with what is stored, and then saves."""

    @wraps(view)
    def held(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        with holding(visit.request, visit.campaign):
            return view(visit, *args, **kwargs)

    return held


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is shown on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, word_refusal(refusal))
    except ValidationError as error:
        messages.error(request, error.messages[0])
