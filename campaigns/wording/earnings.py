"""What a game can earn, said before it is played."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from campaigns.rules.options import Claims
from campaigns.wording.names import Names, listed


def word_claims(table: Claims) -> str:
    figures = {"win": table.win, "draw": table.draw, "loss": table.loss, "major": table.major_win}
    if table.major_win > table.win:
        return (
            _(
                "Sectors to claim: %(major)s for a major win, %(win)s for a win, %(draw)s for a "
                "draw and %(loss)s for a loss."
            )
            % figures
        )
    return (
        _("Sectors to claim: %(win)s for a win, %(draw)s for a draw and %(loss)s for a loss.")
        % figures
    )


def word_earnings(
    players: Collection[int], no_land: Collection[int], no_score: Collection[int], names: Names
) -> Iterator[str]:
    """Nothing in a campaign with no claims or counters, while nobody is past a limit."""
    if names.options.has_claims and len(no_land) < len(players):
        yield word_claims(names.options.claims)
    for _key, counter in names.options.counters_in_order:
        if counter.per_battle or counter.per_win:
            yield _("%(counter)s: %(played)s for playing, and %(won)s more for a win.") % {
                "counter": counter.name,
                "played": counter.per_battle,
                "won": counter.per_win,
            }
    if no_land:
        template = _("This game neither wins nor costs land for %(players)s.")
        yield template % {"players": listed(map(names.player, no_land))}
    if no_score:
        template = _("It counts as played, but scores no points for %(players)s.")
        yield template % {"players": listed(map(names.player, no_score))}
