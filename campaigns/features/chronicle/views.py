"""The chronicle, each warlord's part in it, and the standings as a file."""

from django.http import HttpResponse

from campaigns.features.chronicle.history import frames
from campaigns.features.chronicle.points_graph import points_graph, word_frame
from campaigns.features.chronicle.selector import Tale, chapters, tales
from campaigns.features.chronicle.standings_sheet import Separator, standings_csv
from campaigns.features.photos.selector import BattlePhoto, photos_of
from campaigns.rules.standings import standings, winning_teams
from campaigns.selectors.rows import parties_of
from campaigns.selectors.situation import Situation
from campaigns.views.guards import Context, Visit, campaign_page
from campaigns.views.map import past_map
from campaigns.wording.names import listed
from rulekit.csv_files import CSV
from web.downloads import download

SEPARATORS: dict[str, Separator] = {"comma": "comma", "semicolon": "semicolon"}


@campaign_page("readers")
def chronicle(visit: Visit) -> HttpResponse:
    # Photos change no version of the campaign.
    photos = photos_of(visit.campaign)
    return visit.live_page("campaigns/chronicle.html", lambda: _context(visit, photos), photos)


@campaign_page("readers")
def standings_file(visit: Visit) -> HttpResponse:
    separator = SEPARATORS.get(visit.request.GET.get("separator", ""))
    content = standings_csv(visit.situation, separator)
    return download(visit.request, content, CSV, f"{visit.campaign.slug}-standings.csv")


def warlord_context(visit: Visit, number: int) -> Context:
    """For `campaigns/chronicle/warlord.html`."""
    situation = visit.situation
    told = tales(situation, photos_of(situation.campaign))
    own = [tale for tale in told if any(number in side for side in tale.battle.sides)]
    return {
        "graph": points_graph(situation, frames(situation), only=number),
        "tales": [_with_players(situation, tale) for tale in reversed(own)],
    }


def _context(visit: Visit, photos: list[BattlePhoto]) -> Context:
    situation, is_series = visit.situation, visit.campaign.is_series
    players, past = situation.players, frames(situation)
    places = {str(at): at for at in range(len(past))}
    at = places.get(visit.request.GET.get("at", ""), len(past) - 1)
    after_turn = {frame.turn: n for n, frame in enumerate(past) if frame.moment == "turn"}
    return {
        "map": not is_series and past_map(situation, past[at].scene),
        "at": at,
        "last": len(past) - 1,
        "moments": [word_frame(frame, is_series) for frame in past],
        "shown": word_frame(past[at], is_series),
        "scores": [(player, past[at].points[number]) for number, player in players.items()],
        "graph": points_graph(situation, past),
        "standings": [(row, players[row.player]) for row in standings(situation.game)],
        "winners": [players[number] for number in situation.state.progress.winners],
        "winning_teams": listed(winning_teams(situation.game)),
        "chapters": [
            (
                chapter,
                [
                    (
                        t.turn,
                        after_turn.get(t.turn),
                        [_with_players(situation, b) for b in t.battles],
                    )
                    for t in chapter.turns
                ],
            )
            for chapter in chapters(situation, photos)
        ],
    }


def _with_players(situation: Situation, tale: Tale) -> Context:
    players = situation.players
    return {
        "battle": tale.battle,
        "outcome": tale.outcome,
        "title": tale.title,
        "parties": parties_of(situation, tale.battle.sides),
        "stories": [(players[told.player], told.story) for told in tale.stories],
        "photos": [(photo, players[photo.player], False) for photo in tale.photos],
    }
