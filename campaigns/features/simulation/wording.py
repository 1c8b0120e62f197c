"""What a simulation found, for the page and the command alike."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.rules import bots
from campaigns.rules.simulation import Findings
from campaigns.wording.names import listed


def percent(share: float, places: int = 0) -> str:
    return _("%(number)s%%") % {"number": number_format(round(share * 100, places), places)}


def word_fairness(found: Findings) -> list[str]:
    odd = [
        str(place)
        for place, share in enumerate(found.wins_by_place, start=1)
        if abs(share - found.fair_share) > found.margin
    ]
    fair = _("A fair share is %(share)s, with a margin of error of %(margin)s either way.") % {
        "share": percent(found.fair_share, 1),
        "margin": percent(found.margin, 1),
    }
    if not odd:
        return [fair, _("Every place is within that margin.")]
    outside = ngettext(
        "Place %(places)s is outside it.", "Places %(places)s are outside it.", len(odd)
    )
    chance = _("Chance alone puts one place in 20 outside, so see whether another try agrees.")
    return [fair, outside % {"places": listed(odd)}, chance]


def word_findings(found: Findings) -> list[tuple[str, str, str]]:
    """Each finding's name, its headline figure, and what that means."""
    return [
        (_("The early leader wins"), *_early_leader(found)),
        (
            _("Players wiped out"),
            number_format(round(found.wiped_out, 2), 2),
            _(
                "The average number in a campaign who lose their last sector, if only for a"
                " while. It happened to somebody in %(share)s of campaigns."
            )
            % {"share": percent(found.with_a_wipe_out, 1)},
        ),
        (_("Free land runs out"), *_free_land(found)),
    ]


def _early_leader(found: Findings) -> tuple[str, str]:
    turn, count = found.early_turn, found.early_led
    if found.early_leader_wins is None:
        return "–", _("Nobody ever led alone after turn %(turn)s.") % {"turn": turn}
    return percent(found.early_leader_wins), ngettext(
        "Counted over the %(count)s campaign in which one player led alone after turn %(turn)s.",
        "Counted over the %(count)s campaigns in which one player led alone after turn %(turn)s.",
        count,
    ) % {"count": count, "turn": turn}


def _free_land(found: Findings) -> tuple[str, str]:
    if found.filled_at is None:
        return _("Never"), _("Every campaign ended with land still free.")
    first, median, last = found.filled_at
    return _("Turn %(turn)s") % {"turn": median}, _(
        "The median of the %(share)s of campaigns in which it ran out: at the earliest in turn"
        " %(first)s, at the latest in turn %(last)s."
    ) % {"share": percent(found.filled / found.runs), "first": first, "last": last}


def word_model() -> list[str]:
    return [
        _("Battles are modelled as weighted coin tosses: skill, armies and missions play no part."),
        _(
            "A battle is drawn %(draw)s of the time. Otherwise each side has an even chance, which"
            " moves by %(edge)s for each 100 points of support that one has over the other."
        )
        % {"draw": percent(bots.DRAW_CHANCE), "edge": percent(bots.EDGE_PER_100)},
        _(
            "A bot that could either annex or attack attacks %(share)s of the time. Bots start"
            " from deployment, never miss a turn, make no deals and keep no casualty lists."
        )
        % {"share": percent(bots.AGGRESSION)},
    ]
