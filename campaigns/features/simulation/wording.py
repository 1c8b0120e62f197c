"""What a simulation found, for the page and the command alike."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.rules import bots
from campaigns.rules.options import Options
from campaigns.rules.simulation import Findings
from campaigns.rules.simulation.club import KEEN_GAMES, MAJOR_CHANCE
from campaigns.rules.simulation.strategies import Strategy
from campaigns.wording.names import listed


class StrategyRow(NamedTuple):
    name: str
    meaning: str
    wins: str
    points: str
    games: str


def _decimal(number: float, places: int = 1) -> str:
    return number_format(round(number, places), places)


def percent(share: float, places: int = 0) -> str:
    return _("%(number)s%%") % {"number": _decimal(share * 100, places)}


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
            _decimal(found.wiped_out, 2),
            _(
                "The average number in a campaign who lose their last sector, if only for a"
                " while. It happened to somebody in %(share)s of campaigns."
            )
            % {"share": percent(found.with_a_wipe_out, 1)},
        ),
        (_("Free land runs out"), *_free_land(found)),
        *_club_life(found),
    ]


def _club_life(found: Findings) -> Iterator[tuple[str, str, str]]:
    """Each is left out where it was not measured, as goes are not in open play."""
    if found.got_a_game is not None:
        meaning = _(
            "The share of those who came who had a game in that turn. Odd numbers alone would"
            " leave out %(share)s."
        ) % {"share": percent(found.odd_one_out or 0, 1)}
        yield _("Players who get a game"), percent(found.got_a_game, 1), meaning
    if found.repeated_pairings is not None:
        meaning = _("The share of pairs who had also played each other in the turn before.")
        yield _("Repeated pairings"), percent(found.repeated_pairings, 1), meaning
    if (turns := found.longest_wait) is not None:
        figure = ngettext("%(count)s turn", "%(count)s turns", turns) % {"count": turns}
        meaning = _(
            "The most turns running in which a player was challenged before they could act. The"
            " longest in a campaign is %(mean)s on average."
        ) % {"mean": _decimal(found.mean_longest_wait or 0)}
        yield _("Longest run with no go"), figure, meaning


def word_teams(found: Findings) -> list[tuple[str, str]]:
    return [(team, percent(share, 1)) for team, share in found.wins_by_team.items()]


def word_strategies(found: Findings, options: Options) -> list[StrategyRow]:
    words: dict[Strategy, tuple[str, str]] = {
        "usual": (_("Usual player"), _("Mixes annexing and attacking.")),
        "annexer": (_("Annexer"), _("Takes free land whenever there is any.")),
        "land_attacker": (_("Land attacker"), _("Attacks a neighbour whenever possible.")),
        "air_raider": (_("Air raider"), _("Makes an air assault whenever possible.")),
        "no_show": (_("No-show"), _("Annexes from home if the rules allow, and never plays.")),
        "keen": (
            _("Keen player"),
            _("Plays %(count)s games a turn, if the rules allow.") % {"count": KEEN_GAMES},
        ),
    }
    if not options.is_science_fiction:
        words["air_raider"] = (_("Raider"), _("Makes a distant attack whenever possible."))
    return [
        StrategyRow(
            *words[row.strategy], percent(row.wins, 1), _decimal(row.points), _decimal(row.games)
        )
        for row in found.strategies
    ]


def _early_leader(found: Findings) -> tuple[str, str]:
    turn, count = found.early_turn, found.early_led
    if found.early_leader_wins is None:
        return "–", _("Nobody ever led alone after turn %(turn)s.") % {"turn": turn}
    if found.wins_by_team:
        return percent(found.early_leader_wins), ngettext(
            "Counted over the %(count)s campaign in which one team led alone after turn %(turn)s.",
            "Counted over the %(count)s campaigns in which one team led alone after turn %(turn)s.",
            count,
        ) % {"count": count, "turn": turn}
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


def word_model(options: Options) -> list[str]:
    lines = [
        _("Battles are modelled as weighted coin tosses: skill, armies and missions play no part."),
        _(
            "A battle is drawn %(draw)s of the time. Otherwise each side has an even chance, which"
            " moves by %(edge)s for each 100 points of support that one has over the other."
        )
        % {"draw": percent(bots.DRAW_CHANCE), "edge": percent(bots.EDGE_PER_100)},
        _("Bots start from deployment, make no deals and keep no casualty lists."),
    ]
    if options.has_conquest:
        lines += [
            _("A bot that could either annex or attack attacks %(share)s of the time.")
            % {"share": percent(bots.AGGRESSION)},
            _(
                "Every bot takes its go from home, not knowing who will come. A battle is left"
                " unplayed unless both players come, and nobody asks for a forfeit."
            ),
        ]
    if not options.has_conquest:
        lines.append(_("In each turn, those who came are paired as Salient proposes."))
    elif options.recorded_games:
        lines.append(_("Those who came and have no opponent pair up and record a game."))
    if options.claims.major_win > options.claims.win:
        lines.append(_("A win is major %(share)s of the time.") % {"share": percent(MAJOR_CHANCE)})
    if options.land == "teams":
        lines.append(_("A bot with no team joins the smallest."))
    return lines
