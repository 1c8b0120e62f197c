from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import PHASE_NAMES
from campaigns.rules.moves import Phase
from campaigns.rules.own_sites import Uses
from campaigns.wording.names import Names, listed
from campaigns.wording.options import OPTIONS, option_name
from campaigns.wording.sites import word_uses
from rulekit.refusal import Illegal, Refusal

REFUSALS = {
    # Any move
    "stale": _("The campaign has moved on since this page was opened. Nothing was changed."),
    "story_changed": _(
        "Your story was changed on another page, and now reads: “%(story)s” Send it again to "
        "replace that."
    ),
    "plan_changed": _("Your orders were changed on another page. Check them, and try again."),
    "finished": _("This campaign has finished."),
    "paused": _("The campaign is paused. Play goes on when an organiser resumes it."),
    "not_paused": _("The campaign is not paused."),
    "wrong_phase": _("That cannot be done at this stage of the campaign (%(phase)s)."),
    "unknown_sector": _("There is no sector “%(sector)s” on this map."),
    "unknown_player": _("There is no player number %(number)s in this campaign."),
    "unknown_battle": _("There is no battle number %(number)s in this campaign."),
    # Counters and titles
    "unknown_counter": _("This campaign has no counter “%(name)s”."),
    "only_spending": _(
        "A player can only spend. An organiser adds to a counter by naming an army."
    ),
    "counter_too_low": _("“%(name)s” cannot go below 0, and stands at %(count)s for %(player)s."),
    "counter_in_use": _("“%(name)s” is not removed, because armies hold some: %(players)s."),
    "counter_paid_by_sites": _("“%(name)s” is not removed, because these sites pay it: %(sites)s."),
    "income_of_no_counter": _("There is no counter “%(name)s” for these sites to pay: %(sites)s."),
    "too_many_counters": _(
        "With those that this map’s sites pay, there would be more than %(limit)s counters."
    ),
    "title_held": _("The title “%(name)s” is already held by %(player)s."),
    "title_not_held": _("The title “%(name)s” is not held by %(player)s."),
    "too_many_titles": _("An army holds %(count)s titles at most."),
    # Rights
    "no_seat": _("You have no army in this campaign. An organiser must say whose move it is."),
    "not_your_seat": _("That army is not yours."),
    "organisers_only": _("Only an organiser of this campaign can do that."),
    "owner_only": _("Only the site’s owner can do that."),
    "wrong_name": _("That is not this campaign’s name, so nothing was deleted."),
    "too_many_repeats": _(
        "You have done that %(count)s times within the hour, and each is a line in the journal. "
        "Try again in %(minutes)s min."
    ),
    "reminded_already": _("One reminder an hour is the most. Try again in %(minutes)s min."),
    "nobody_to_remind": _("The campaign is waiting for nobody else who has an account."),
    "needs_account": _("A personal link only plays its army. For this you need to log in."),
    "link_changed": _(
        "This page shows an older link for %(player)s. Nothing was changed: check it again."
    ),
    "may_not_create": _("Only organisers can create a campaign. Ask the site’s owner."),
    "secret_move": _("Standing orders are secret: only %(player)s can leave their own."),
    # Deployment
    "too_few_players": _("A campaign needs at least %(count)s players."),
    "map_too_small": _(
        "%(players)s players need at least %(needed)s sectors to deploy, five each. "
        "This map has %(sectors)s."
    ),
    "pick_size": _("This pick is exactly %(count)s sectors."),
    "too_few_territories": _(
        "Dealing to %(players)s players takes %(needed)s territories, and the list has "
        "%(sectors)s. Add some, or deal fewer to each in the house rules."
    ),
    "territory_to_stake": _("A challenge stakes one of your own territories."),
    "no_aid_without_map": _("With no map there is no front line to lend, and so no aid."),
    "no_borders": _("This campaign has no map: each territory is next to every other."),
    "landing_size": _("An army with no land takes one to %(count)s connected free sectors."),
    "sector_repeated": _("The same sector is picked twice."),
    "not_connected": _("The sectors that you pick must form one connected group."),
    "not_next_to_first_pick": _(
        "Each new sector must be next to one of your first three, and %(sector)s is not."
    ),
    "no_bastion_now": _("This pick places no bastion."),
    "bad_bastion": _(
        "The bastion goes on one of your five sectors that has no site, so not on %(sector)s."
    ),
    "already_deployed": _("Only an army with no sectors can deploy."),
    # Conquest
    "not_your_go": _("It is not your go yet: %(player)s must play first."),
    "already_acted": _("You have had your go this turn."),
    "engaged": _("You are engaged in a battle, so you have no go this turn."),
    "plays_next_turn": _("You joined during this turn, and play from the next one."),
    "opponent_engaged": _("There is already a battle for %(player)s this turn."),
    "opponent_landless": _("You cannot challenge %(player)s: that army holds no sector."),
    "own_army": _("You cannot challenge yourself."),
    "team_mate": _("You cannot challenge %(player)s: you are on the same team."),
    "sector_taken": _("Sector %(sector)s is not free: it is held by %(player)s."),
    "not_next_to_realm": _("You can only annex next to your own land, and %(sector)s is not."),
    "not_their_sector": _("Sector %(sector)s is not held by %(player)s."),
    "not_your_sector": _("You can only stake a sector of your own, and %(sector)s is not."),
    "not_adjacent": _("%(source)s and %(target)s do not share a border."),
    "stake_needed": _(
        "You share a border with %(player)s, so there is no air assault: "
        "attack one of their sectors next to one of yours."
    ),
    "too_many_orders": _("You can leave at most %(count)s standing orders."),
    "no_next_turn": _("This is the last turn: there is no next one to leave orders for."),
    "mission_is_drawn": _("In this campaign the mission is drawn, not chosen."),
    "mission_not_in_pool": _("That mission is not in this campaign’s pool."),
    "air_assault_mission": _("An air assault always has its own mission."),
    "unknown_mission": _("There is no mission “%(name)s” for two players."),
    "unknown_special_rule": _("There is no special rule “%(name)s”."),
    # Combat
    "list_is_theirs": _("Only %(player)s can attach or remove their list."),
    "photo_is_theirs": _("Only %(player)s or an organiser can remove that photo."),
    "table_is_theirs": _("A table can hold sealed bids, so only %(player)s can open their side."),
    "not_your_battle": _("Only the two sides of a battle can do that."),
    "battle_over": _("That battle’s turn is over."),
    "battle_settled": _("That battle’s result is already settled."),
    "no_report": _("Nobody has reported that battle."),
    "own_report": _("It is for the other side to confirm or dispute your report."),
    "already_reported": _(
        "%(player)s already reported this battle: confirm or dispute that report."
    ),
    "report_changed": _("The report has changed since you read it. Please check it again."),
    "in_dispute": _("That report is disputed, and waits for an organiser’s ruling."),
    "judge_and_party": _("You fought this battle, so another organiser must rule on it."),
    # Lists and the strategic phase
    "no_attrition": _("This campaign is played without campaign lists."),
    "list_frozen": _("Your campaign list is frozen, and cannot be changed."),
    "unknown_faction": _("There is no faction “%(name)s” in this campaign."),
    "still_preparing": _("The strategic phase before this battle is not finished for %(player)s."),
    "opponents_choice": _("You are in this battle, so you cannot choose for %(player)s."),
    "forcing_own_battle": _("An organiser who is in the battle cannot force its defaults."),
    "not_fielded": _("Model number %(number)s was not in that army."),
    "nobody_fielded": _("%(player)s fielded no model of this season’s list in that battle."),
    "losses_closed": _(
        "Casualties are entered once the battle is reported, and before your next strategic "
        "phase. After that, an organiser can correct them."
    ),
    "series_has_no_map": _("A series has no map, and no conquest phase."),
    "series_is_for_two": _("A series is for exactly two players."),
    "series_shape": _(
        "A series is one season with attrition, of one turn for each of its battles."
    ),
    "lists_already_frozen": _("That would change the size of a list that is already frozen."),
    "size_set_by_season": _(
        "A season has set the army points, so only a later season can change them."
    ),
    # Absence and teams
    "dormant": _("Your army is dormant. Return to the campaign first."),
    "away": _("You are away this turn. Return to the campaign first."),
    "opponent_dormant": _("You cannot challenge %(player)s: that army is dormant."),
    "opponent_away": _("You cannot challenge %(player)s: that army is not playing this turn."),
    "not_started": _("That can only be done once the campaign has started."),
    "already_withdrawn": _("You have already withdrawn."),
    "not_absent": _("You are neither away nor dormant."),
    "away_out_of_range": _("You can be away from turn %(first)s to turn %(last)s."),
    "away_too_long": _("You can be away for at most two turns running."),
    "short_handed": _("Play needs two active players. It resumes when one returns or joins."),
    "not_team_mate": _("You cannot aid %(player)s: you are not on the same team."),
    "nothing_to_aid": _(
        "You cannot aid %(player)s: that army has no ground battle still to be reported."
    ),
    "cannot_carry": _("Only a battle with no report can be carried over, and only once."),
    "no_turn_to_carry_to": _("There is no later turn that this battle could be fought in."),
    # Ways of playing
    "orders_only": _("Nobody has a go here: give your orders, and they are played at the close."),
    "not_in_open_play": _("Open play has no goes, annexing, alerts, aid or standing orders."),
    "one_challenge_at_a_time": _("Finish or call off your battle before you make a challenge."),
    "won_by_claims": _("Free land such as %(sector)s is won by claims. Play a game to earn one."),
    "sector_at_stake": _("A battle is still to decide %(sector)s."),
    "no_air_assaults": _("You share no border with %(player)s, and distant attacks are off."),
    "air_assault_last_resort": _(
        "An air assault is a last resort here, and you can still challenge a neighbour."
    ),
    "cannot_call_off": _("A battle can be called off only in open play."),
    "call_off_too_late": _("A battle that has been reported cannot be called off."),
    "options_clash": _("The option “%(name)s” does not go with “%(play)s”."),
    "option_not_for_series": _("The option “%(name)s” does not apply to a series."),
    "team_needed": _("Teams own the land here, so a team is needed for %(player)s."),
    "one_team": _("A team war needs at least two teams."),
    "teams_fixed": _("Teams own the land here, so they are fixed once the campaign has started."),
    "no_aid": _("There is no aid where a team’s land is one realm."),
    # Recorded games
    "no_recorded_games": _("This campaign counts only the battles that it has arranged."),
    "not_in_this_game": _("You can only record a game that you played in."),
    "only_guests": _("A game needs at least one player from this campaign."),
    "on_two_sides": _("Each player is on one side only. Check the sides for %(player)s."),
    "already_recorded": _(
        "A game between the same players, recorded by %(player)s, awaits your answer. "
        "Confirm or dispute that one first."
    ),
    "no_such_side": _("The winner is the index of a side, from 0 to %(last)s."),
    "winner_needed": _("With more than two sides, say which is the winner."),
    "winner_contradicts": _("The result and the winner contradict each other."),
    "points_for_each_side": _("Give victory points for each of the %(count)s sides, or for none."),
    # Claims
    "no_claims": _("You have no claim to spend. Games earn them."),
    "already_yours": _("Sector %(sector)s is already in your realm."),
    "last_sector": _("A claim never takes an army’s last sector, such as %(sector)s."),
    "claim_too_far": _("A claim takes free land next to your realm while there is any."),
    "cannot_claim_held": _(
        "Sector %(sector)s is held by %(player)s. A win lets you claim one sector from its "
        "loser, next to your realm if you share a border."
    ),
    # Pairing
    "paired_twice": _("Each player is in one pair only. Check the pairs for %(player)s."),
    "team_mates_paired": _("%(player)s and %(opponent)s are team-mates, and cannot be paired."),
    "engaged_together": _("%(player)s and %(opponent)s already have a battle together."),
    "has_fought": _("This turn’s battle has already been reported for %(player)s."),
    # Corrections
    "sector_conflict": _(
        "%(sector)s has changed hands since, and is now held by %(player)s. Choose whether it "
        "stays there or goes to %(opponent)s."
    ),
    "nothing_to_correct": _("That is already so: there is nothing to correct."),
    "option_fixed": _("The option “%(name)s” cannot be changed at this point of the campaign."),
    "season_under_way": _("The campaign has reached season %(season)s, so it cannot have fewer."),
    "no_such_version": _("Choose a journal entry from 1 to %(last)s."),
    # Time
    "deadline_past": _("The new deadline must be in the future."),
    "deadline_too_far": _("The new deadline must be within a thousand years."),
    "unknown_time_zone": _("“%(name)s” is not a time zone. Use a name such as Europe/Paris."),
    "schedule_mixed": _("A schedule is two durations or a calendar, not both."),
    "schedule_incomplete": _(
        "A schedule needs both durations, or a time zone and both first closing times."
    ),
    "duration_out_of_range": _("A phase must last between one second and one year."),
    "bad_wall_time": _(
        "“%(text)s” is not a date and time of this century without an offset, "
        "such as 2027-03-17T20:00."
    ),
    "combat_before_conquest": _("Combat must close after conquest does."),
    "turns_overlap": _("Combat must close before the next conquest does, %(days)s days on."),
    "days_or_months": _("Turns come every so many days or every month, not both."),
    "months_overlap": _("In a monthly turn, combat must close less than 28 days after conquest."),
    "bad_break": _("The break from %(day)s must end on or after that day, and within a year."),
    # The date of a battle
    "no_battle_to_date": _("Only its two sides can date a battle, and only until it is reported."),
    "date_out_of_range": _("A battle’s date must be in the future, and within a year."),
    "date_changed": _("That date has changed since this page was opened. Please look again."),
    "date_already_agreed": _("That is the date already agreed."),
    "own_proposal": _("You proposed this date, so it is for your opponent to accept."),
    # The webhook
    "not_a_webhook": _(
        "That is not a webhook’s address. Copy it from Discord: "
        "it looks like https://discord.com/api/webhooks/123/abc."
    ),
    "webhook_host": _("This site posts only to the hosts that its operator allows: %(hosts)s."),
    "no_webhook": _("This campaign has no working webhook. Save a new address first."),
    "unknown_language": _("The language must be one of these: %(choices)s."),
    # Seasons
    "no_such_season": _("There is no season %(number)s: the last is season %(last)s."),
    "season_opened": _("Season %(number)s has opened, so it can no longer be changed."),
    "first_season_reveals": _("The first season cannot reveal sectors: nothing comes before it."),
    "revealed_twice": _("Sector %(name)s is revealed twice."),
    "hiding_held_sector": _("Sector %(name)s is in the starting position, so it cannot be hidden."),
    "too_late_to_hide": _("Sector %(name)s cannot be hidden now that the campaign has started."),
    "all_hidden": _("That would hide the whole map. Leave sectors for the armies to start in."),
    "placed_in_hiding": _(
        "Season %(number)s puts a site or an artefact in %(name)s, which would still be hidden."
    ),
    # Setting up
    "campaign_full": _("All %(count)s seats are taken. An organiser can add more."),
    "capacity_too_low": _("The number of players cannot be below the %(count)s already seated."),
    "already_seated": _("%(name)s already has an army in this campaign."),
    "seat_taken": _("Somebody else already plays %(player)s."),
    "name_taken": _("Another army is already called %(name)s."),
    "colour_taken": _("Another army has taken that colour. Please choose another."),
    "emblem_taken": _("Another army has taken that emblem. Please choose another."),
    "unknown_colour": _("“%(name)s” is not one of the colours: %(choices)s."),
    "unknown_emblem": _("“%(name)s” is not one of the emblems: %(choices)s."),
    "unknown_account": _("There is no account called “%(name)s”."),
    "last_organiser": _("A campaign needs at least one organiser."),
    "simulation_running": _("The bots are already playing this set-up. Wait, or stop them first."),
    "map_in_use": _("The map is not replaced, because something would be lost. %(losses)s"),
    "map_changed_meanwhile": _(
        "Somebody has changed the map since you opened this page, so nothing is saved. "
        "Save again to replace theirs."
    ),
    "map_replaced": _("The map was replaced in entry %(first)s, and no rewind goes further back."),
    "already_started": _("That can only be done before the campaign starts."),
    "rules_fixed": _("The house rules are fixed once the campaign has started."),
    "sector_held_twice": _("Sector %(sector)s is given to two players."),
    "unknown_site": _("This campaign has no kind of site called “%(key)s”."),
    "standard_site_key": _("“%(key)s” is the key of a standard site. Give yours another."),
    "too_many_site_kinds": _("A campaign can have %(limit)s kinds of site of its own."),
    "site_in_use": _("The site “%(name)s” (%(key)s) is in use, so it cannot be removed. %(uses)s"),
    "site_taken": _("Sector %(sector)s already has a site, so it cannot have a bastion."),
    "won_over_played": _("More battles are won than played for %(player)s."),
    "turn_without_land": _(
        "With no sector held, the campaign starts by deployment at turn 1. "
        "Give the armies their sectors, or set the turn to 1."
    ),
    "turn_past_the_end": _("The campaign cannot start at turn %(turn)s: it has only %(turns)s."),
}
OUTSIDE_SCIENCE_FICTION = {
    "stake_needed": _(
        "You share a border with %(player)s, so there is no distant attack: "
        "attack one of their sectors next to one of yours."
    ),
    "air_assault_last_resort": _(
        "A distant attack is a last resort here, and you can still challenge a neighbour."
    ),
}
CONFLICT_OVER_FREE_LAND = _(
    "Sector %(sector)s has changed hands since, and is now held by %(player)s. "
    "Choose whether it stays there or becomes free."
)
CONFLICT_NOW_FREE = _(
    "Sector %(sector)s has changed hands since, and is now free. "
    "Choose whether it stays so or goes to %(opponent)s."
)


def word_refusal(refusal: Refusal) -> str:
    names = refusal.context if isinstance(refusal.context, Names) else Names()
    if isinstance(refusal, Illegal):
        return names.word(refusal.rule)
    params = dict(refusal.params)
    template = REFUSALS[refusal.code]
    if not names.options.is_science_fiction:
        template = OUTSIDE_SCIENCE_FICTION.get(refusal.code, template)
    if refusal.code == "sector_conflict" and params["opponent"] is None:
        template = CONFLICT_OVER_FREE_LAND
    elif refusal.code == "sector_conflict" and params["player"] is None:
        template = CONFLICT_NOW_FREE
    for name, value in params.items():
        if name in ("player", "opponent") and isinstance(value, int | None):
            params[name] = names.player(value)
        elif name == "players" and isinstance(value, list):
            params[name] = listed(map(names.player, value))
        elif name in ("sector", "source", "target"):
            params[name] = names.sector(str(value))
        elif refusal.code == "options_clash":
            # With the names that a program sends, too.
            option = (
                (option_name(str(value)), value)
                if name == "name"
                else (OPTIONS["play"].choices.get(str(value)), f"play = {value}")
            )
            params[name] = "{} ({})".format(*option)
        elif refusal.code in ("option_fixed", "option_not_for_series"):
            params[name] = option_name(str(value))
        elif isinstance(value, Uses):
            params[name] = word_uses(value, names)
        elif isinstance(value, Phase):
            params[name] = PHASE_NAMES[value].lower()
    return str(template) % params
