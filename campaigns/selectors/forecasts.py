"""What each of an organiser's controls will do, in sentences, told from the public state."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.rules import combat, conquest, recording
from campaigns.rules.calendar import conquest_deadline
from campaigns.rules.moves import Phase
from campaigns.selectors.desk import dates_ahead
from campaigns.selectors.seasons import what_it_brings
from campaigns.selectors.situation import Situation
from campaigns.wording.names import listed


def advancing(situation: Situation) -> Iterator[str]:
    game = situation.game
    opening = _("Season %(season)s of %(seasons)s opens, with the conquest phase of turn %(turn)s.")
    if not game.options.has_conquest:
        opening = _("Season %(season)s of %(seasons)s opens, with turn %(turn)s.")
    yield opening % {
        "season": game.season + 1,
        "seasons": game.options.seasons,
        "turn": game.progress.turn + 1,
    }
    season = game.season_written(game.season + 1)
    if season.title:
        yield _("It is called “%(title)s”.") % {"title": season.title}
    if season.story:
        yield _("The players read its story: %(story)s") % {"story": season.story}
    yield from what_it_brings(situation, season)
    for artefact in season.artefacts:
        if (holder := game.owners.get(artefact.sector)) and not game.seats[holder].dormant:
            words = {"player": situation.names.player(holder), "name": artefact.name}
            yield _("Holding its sector, %(player)s will take %(name)s at once.") % words
    usual = game.base_options.in_effect.support_per_sector
    if season.support_per_sector is None and game.options.support_per_sector != usual:
        yield _("Support for each sector goes back to %(points)s.") % {"points": usual}
    if not game.options.has_conquest:
        for dates in dates_ahead(situation)[:1]:
            yield _("That turn will end by %s.") % situation.names.moment(dates.combat)
        return
    if deadline := conquest_deadline(game.schedule, game.now, game.clock.slot)[0]:
        yield _("That phase will close by %s.") % situation.names.moment(deadline)
    yield _("The order of play is fixed, and standing orders are played as their goes come.")


def closing(situation: Situation) -> Iterator[str]:
    game = situation.game
    if game.progress.phase == Phase.DEPLOYMENT:
        yield _("The remaining picks are made for the players, and the first turn opens.")
    elif game.progress.phase == Phase.CONQUEST:
        waiting = listed(map(situation.names.player, conquest.yet_to_act(game)))
        yield _("Still to act: %s.") % waiting
        yield _("Their standing orders are played, or else what they chose for a missed go.")
        yield _("The combat phase opens. If nobody has a battle, the turn ends at once.")
    else:
        yield from _unsettled_battles(situation)
        if game.options.has_conquest:
            yield _("All results apply together, and sectors change hands.")
        if game.options.has_claims:
            yield _("Claims that run out with this turn are spent on free land, or lapse.")
        yield _after_the_turn(situation)


def _unsettled_battles(situation: Situation) -> Iterator[str]:
    game = situation.game
    unplayed = {
        "void": _("%(attacker)s against %(defender)s has no report, and is void."),
        "attacker": _("%(attacker)s against %(defender)s has no report: the attacker wins."),
        "defender": _("%(attacker)s against %(defender)s has no report: the defender wins."),
        "roll_off": _("%(attacker)s against %(defender)s has no report: a roll-off decides it."),
    }
    fates = {
        "open": unplayed[situation.game.options.unplayed],
        "reported": _("The unanswered report of %(attacker)s against %(defender)s stands."),
        "disputed": _("%(attacker)s against %(defender)s is disputed, and changes nothing."),
    }
    for battle in combat.unsettled(situation.game):
        fate = fates[battle.status]
        if battle.lineup and battle.status == "reported":
            if combat.needs_ruling(game, battle):
                fate = _("The game of %(attacker)s against %(defender)s still needs your word.")
            elif not recording.will_stand(game, battle):
                fate = _(
                    "The game of %(attacker)s against %(defender)s was recorded in the last 24 "
                    "hours, so it can be answered for another turn."
                )
        yield fate % situation.names.versus(battle.parties)


def _after_the_turn(situation: Situation) -> str:
    turn, options = situation.game.progress.turn, situation.game.options
    if options.series and turn >= options.turns:
        return _("This is the last battle, so the series ends.")
    if options.series:
        return _("Battle %(number)s opens.") % {"number": turn + 1}
    if turn >= options.turns:
        return _("This is the last turn, so the campaign ends.")
    if turn % options.turns_per_season or options.auto_advance_seasons:
        return _("Turn %s opens.") % (turn + 1)
    return _("The season ends, and the campaign waits for you to advance it.")


def pausing(situation: Situation) -> Iterator[str]:
    yield _("Every clock stops, and players cannot move until you resume.")
    yield _("Resuming gives back the time that was left.")


def resuming(situation: Situation) -> Iterator[str]:
    game = situation.game
    yield _("Players can move again.")
    if game.clock.deadline and game.clock.paused_at:
        deadline = situation.names.moment(game.now + (game.clock.deadline - game.clock.paused_at))
        yield _("The time that was left is given back: this phase will close by %s.") % deadline


def taking_over(situation: Situation) -> Iterator[str]:
    yield _("You become an organiser of this campaign, beside any that it has.")
    yield _("Its journal will say that its organisers changed.")


def finishing(situation: Situation) -> Iterator[str]:
    yield _("Reported results count. Battles with no report are void.")
    if situation.campaign.is_series:
        yield _("The army with the most victories wins, and nobody can move any more.")
    elif situation.game.options.teams_win:
        yield _("The team with the most points wins, and nobody can move any more.")
    else:
        yield _("The army with the most points wins, and nobody can move any more.")


def erasing(situation: Situation) -> Iterator[str]:
    yield _("Its journal, battles, stories, photos and lists are deleted for all its players.")
    yield from deleting(situation)


def deleting(situation: Situation) -> Iterator[str]:
    yield _("The campaign, its seats and its invitation link are gone for good.")
    yield _("People keep their accounts.")
