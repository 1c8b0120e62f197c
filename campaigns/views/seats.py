"""Joining a campaign, and each army's own page."""

from functools import partial

from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.forms import SignupForm
from accounts.models import User
from campaigns.forms.army import ArmyForm
from campaigns.models import Campaign
from campaigns.rules.moves import Phase
from campaigns.rules.standings import standings
from campaigns.selectors.access import awaits_its_players, find_invitation, may_claim
from campaigns.selectors.honours import honours
from campaigns.selectors.link_visitors import opened_links
from campaigns.selectors.situation import options_of, read
from campaigns.services import seats
from campaigns.services.specs import Army, ArmyChanges, NewSeat
from campaigns.views.guards import Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.views.invitations import replacing_invitation
from web.guards.limits import limits
from web.merging import Merge

JOIN = "campaigns/join.html"


@limits(each_request="links", visitors_write="signup")
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    campaign = find_invitation(token)
    situation = read(campaign)
    players = list(situation.players.values())
    links = opened_links(request.session)
    is_over = campaign.phase == Phase.FINISHED
    context = {
        "invited_to": campaign,
        "players": players,
        "has_team_land": campaign.has_team_land,
        "sizes": situation.setup.options.series,
        "vacant": [player for player in players if may_claim(player, links)],
        "has_room": len(players) < campaign.capacity and not is_over,
        "is_closed": is_over and not awaits_its_players(campaign),
    }
    if campaign.phase != Phase.LOBBY and not campaign.is_series:
        game = situation.game
        context["late"] = {"options": game.options, "free": len(game.free_sectors())}
    posted = request.POST if request.method == "POST" else None
    account = request.user
    if context["is_closed"]:
        return render(request, JOIN, context)
    if not isinstance(account, User):
        signup = SignupForm(posted)
        if signup.is_valid():
            login(request, signup.save(request))
            return redirect(request.path)
        return render(request, JOIN, {**context, "signup": signup})
    if any(player.account_id == account.pk for player in players):
        return redirect(campaign)
    claimed = next((p for p in players if str(p.number) == request.POST.get("claim")), None)
    form = ArmyForm(
        None if claimed or is_over else posted,
        others=players,
        with_team=False,
        setting=options_of(campaign).setting,
        with_colour=not campaign.teams_are_fixed,
    )
    with telling_refusals(request):
        if claimed:
            return _welcome(
                request, campaign, seats.claim(campaign, account, token, claimed.number, links)
            )
        if form.is_valid():
            # The form offers only what was free, but a room may fill it in together.
            army = Army(**form.cleaned_data)
            seat = seats.join(campaign, account, token, army, any_heraldry=True)
            response = _welcome(request, campaign, seat)
            if (seat.colour, seat.emblem) != (army.colour, army.emblem):
                note = _(
                    "Somebody has just taken that colour or emblem, so you have another. "
                    "You can change it under My army."
                )
                messages.info(request, note)
            return response
    return render(request, JOIN, {**context, "form": form})


def _welcome(request: HttpRequest, campaign: Campaign, army: object) -> HttpResponse:
    messages.success(request, _("Welcome. You command %(army)s.") % {"army": army})
    return redirect(campaign)


def army_page(visit: Visit, number: int, **more: object) -> HttpResponse:
    situation, shown = visit.situation, visit.player(number)
    game = situation.game
    return visit.page(
        "campaigns/player.html",
        player=shown,
        standing=next(row for row in standings(game) if row.player == number),
        sectors=situation.names.sectors(game.board.ordered(game.holdings(number))),
        may_edit=visit.viewer.may_move_for(shown),
        honours=[honour.name for honour in honours(situation) if shown in honour.players],
        **more,
    )


@campaign_page("members", ("GET", "POST"))
@one_at_a_time
def edit_player(visit: Visit, number: int) -> HttpResponse:
    edited = visit.player(number)
    if not visit.viewer.may_move_for(edited):
        raise PermissionDenied
    campaign = visit.campaign
    army_form = partial(
        ArmyForm,
        initial={name: getattr(edited, name) for name in ArmyForm.base_fields},
        others=[other for other in visit.situation.players.values() if other != edited],
        with_team=visit.viewer.is_organiser
        and not (campaign.is_series or campaign.teams_are_fixed),
        with_colour=visit.situation.game.rulers(number)[0] == number,
        setting=visit.situation.setup.options.setting,
    )
    merge = Merge(visit.posted, army_form())
    form = army_form(merge.data)
    with telling_refusals(visit.request):
        if form.is_valid() and not merge.clashes:
            seats.edit_army(visit.campaign, visit.actor, number, ArmyChanges(**form.cleaned_data))
            return visit.go_to("player", number)
    return visit.page(
        "campaigns/edit_player.html",
        form=form,
        merge=merge,
        player=edited,
        has_team_land=campaign.has_team_land,
    )


@campaign_page("members", ("POST",))
def remove_player(visit: Visit, number: int) -> HttpResponse:
    with telling_refusals(visit.request):
        # A seat that is already gone is the same form sent twice.
        if number in visit.situation.players:
            with replacing_invitation(visit) as wanted:
                seats.remove_seat(visit.campaign, visit.account, number, wanted)
    return visit.go_to("desk") if visit.viewer.is_organiser else redirect("home")


@campaign_page("organisers", ("POST",))
def add_player(visit: Visit) -> HttpResponse:
    field = ArmyForm.base_fields["name"]
    with telling_refusals(visit.request):
        seat = NewSeat(name=field.clean(visit.posted.get("name")))
        seats.add_seat(visit.campaign, visit.account, seat, make_room=True)
    return visit.go_to("desk", query="#seats")
