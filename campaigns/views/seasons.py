"""The season editor. It alone shows the whole map, and the seasons to come."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec.structs import replace

from atlas.pictures import picture_response
from campaigns.forms.season import SeasonForm
from campaigns.rules.moves import Phase
from campaigns.rules.storyline import Season, revealed_by
from campaigns.selectors.cards import hands_of
from campaigns.selectors.loaded_maps import map_in_play
from campaigns.selectors.pictures import picture_id
from campaigns.selectors.scene import scene_of
from campaigns.selectors.seasons import storyline_warnings, what_it_brings, whole_storyline
from campaigns.selectors.situation import Situation
from campaigns.services.storyline import set_season, use_example_storyline
from campaigns.views.cards import cards_context
from campaigns.views.guards import Context, Visit, campaign_page, one_at_a_time, telling_refusals
from campaigns.wording.example_tales import TALES
from campaigns.wording.refusals import word_refusal
from mapgraph.drawing.layers import draw, marked
from rulekit.refusal import Refusal
from web.merging import Merge
from web.seen import digest


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def seasons(visit: Visit) -> HttpResponse:
    visit.require_map()
    situation, opened = visit.situation, visit.campaign.seasons_opened
    story = whole_storyline(situation)
    seen = digest(story[opened:])
    if visit.posted is not None:
        with telling_refusals(visit.request):
            if visit.posted.get("seen", seen) != seen:
                raise ValidationError(
                    _("The seasons were changed elsewhere, so nothing was replaced.")
                )
            use_example_storyline(visit.campaign, visit.account)
            messages.success(visit.request, _("The example story is fitted to your map."))
        return visit.go_to("seasons")
    return visit.page(
        "campaigns/seasons/story.html",
        story=[(season, list(what_it_brings(situation, season))) for season in story],
        seen=seen,
        example=TALES[situation.setup.options.setting].outline,
        has_spare=any(season != Season() for season in situation.setup.story[len(story) :]),
        warnings=storyline_warnings(situation),
        may_write=opened < len(story) and visit.campaign.phase != Phase.FINISHED,
        is_written=any(season != Season() for season in story[opened:]),
    )


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def edit_season(visit: Visit, number: int) -> HttpResponse:
    visit.require_map()
    situation, problem = visit.situation, ""
    if not 1 <= number <= situation.game.options.seasons:
        raise Http404
    if visit.posted is None and number <= visit.campaign.seasons_opened:
        messages.error(visit.request, word_refusal(Refusal("season_opened", number=number)))
        return visit.go_to("seasons")
    stored = SeasonForm(None, situation, number, visit.account)
    rows = {_("Sites"): stored.sites, _("Artefacts"): stored.artefacts}
    merge = Merge(visit.posted, stored, lists=rows)
    form = (
        SeasonForm(merge.data, situation, number, visit.account)
        if visit.posted is not None
        else stored
    )
    if "preview" in visit.request.POST:
        form.hold_back_errors()
    elif form.is_valid() and not merge.clashes:
        try:
            set_season(visit.campaign, visit.account, number, form.season())
        except Refusal as refusal:
            problem = word_refusal(refusal)
        else:
            messages.success(visit.request, _("Season %(number)s is saved.") % {"number": number})
            return visit.go_to("seasons")
    elif form.is_bound and not merge.clashes:
        problem = _("The season is not saved yet. Please correct the fields marked below.")
    return visit.page(
        "campaigns/seasons/edit.html",
        form=form,
        merge=merge,
        number=number,
        problem=problem,
        map=_whole_map(situation, number, form),
    )


@campaign_page("organisers")
def whole_picture(visit: Visit) -> HttpResponse:
    visit.require_map()
    return picture_response(visit.request, picture_id(visit.campaign))


def _whole_map(situation: Situation, number: int, form: SeasonForm) -> Context:
    """Today's map with nothing hidden, and what this season would put on it."""
    campaign, progress = situation.campaign, situation.state.progress
    whole = map_in_play(campaign.map_digest, (), progress.flipped_borders)
    unseen = {s: site for s, site in whole.sites.items() if s in progress.hidden}
    sites = unseen | situation.state.sites | form.placed_sites()
    scene = replace(
        scene_of(situation),
        sites=tuple(sorted(pair for pair in sites.items() if pair[0] in whole.board)),
        artefacts=tuple(sorted({s for s in form.artefact_sectors() if s in whole.board})),
        clashes=(),
    )
    revealed = [sector for sector in form["reveal"].value() if sector in whole.board]
    earlier = revealed_by(whole_storyline(situation)[:number])
    still_hidden = [s for s in progress.hidden if s not in earlier and s not in revealed]
    if campaign.is_mapless:
        hands = hands_of(whole.native, scene, situation.names)
        return cards_context(hands, [("fog", still_hidden), ("picked", revealed)])
    return {
        "layers": draw(whole.layout, scene),
        "digest": whole.key,
        "marks": marked(whole.layout, still_hidden, "fog")
        + marked(whole.layout, revealed, "picked"),
        "picture": whole.layout.backdrop and reverse("whole_picture", args=[campaign.slug]),
        "sites": situation.names.legend(set(sites.values())),
        "has_artefacts": bool(scene.artefacts),
    }
