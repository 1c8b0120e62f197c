"""What each house rule is called, and what it means."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.rules.options import Claims, Options, Preset
from campaigns.wording.distant_attacks import DISTANT_ATTACKS
from rulekit.setting import DEFAULT_SETTING, Setting


class Wording(NamedTuple):
    label: StrOrPromise
    help_text: StrOrPromise = ""
    # By value, as text.
    choices: Mapping[str, StrOrPromise] = {}


YES_OR_NO = {"True": _("Yes"), "False": _("No")}
ATTRITION = {
    "off": _("Off"),
    "losses": _("Losses and recovery"),
    "full": _("Losses, recovery and covert actions"),
}
DICE = {"server": _("Rolled by the server"), "table": _("Real dice, typed in")}
BAGGAGE = {"victory_points": _("Victory points"), "action_points": _("Action points")}
CLAIMS = {
    "major_win": _("For a major win"),
    "win": _("For a win"),
    "draw": _("For a draw"),
    "loss": _("For a loss"),
}
# The answers to "How does your club play?"
PRESET_WORDING: dict[Preset, Wording] = {
    "club_night": Wording(
        _("Club night"), _("Whoever comes plays whoever they like, and each game earns land.")
    ),
    "challenge_season": Wording(
        _("Challenge season"),
        _("Each turn, players take goes to annex land or challenge a rival, then fight it out."),
    ),
    "team_war": Wording(
        _("Team war"), _("Like a club night, but alliances share their land and win together.")
    ),
    "rulebook": Wording(
        _("Rulebook"), _("The original rules: only sectors score, so annexing pays best.")
    ),
    "one_day": Wording(
        _("One-day event"), _("Three turns that you close yourself, with a battle for everyone.")
    ),
    "club_season": Wording(
        _("Club season"),
        _("Four seasons of four turns. Sectors score, and so does each battle played or won."),
    ),
}
OPTIONS = {
    "seasons": Wording(_("Seasons"), _("The campaign ends after the last one.")),
    "turns_per_season": Wording(_("Turns in a season"), _("A turn is often a week.")),
    "auto_advance_seasons": Wording(
        _("Seasons advance by themselves"),
        _("Otherwise each new season waits for an organiser."),
        YES_OR_NO,
    ),
    "army_points": Wording(_("Army points"), _("The size of every army, before support.")),
    "points_per_battle": Wording(
        _("Points for a battle played"), _("Scored for turning up, win or lose.")
    ),
    "points_per_win": Wording(_("Points for a win"), _("Scored on top of the land taken.")),
    "draw_order": Wording(
        _("Draws of the order"),
        _("Use the list’s order if your club draws lots at the table."),
        {"random": _("By lot"), "listed": _("In the order of the players’ list")},
    ),
    "deployment": Wording(
        _("Starting land"),
        _("If it is dealt, the first turn opens as soon as you start."),
        {"draft": _("Players pick it in turn"), "dealt": _("Dealt to everybody")},
    ),
    "adjacency": Wording(
        _("Map"), choices={"borders": _("A map"), "none": _("A list of territories")}
    ),
    "starting_sectors": Wording(
        _("Territories dealt to each player"), _("They are drawn by lot at the start.")
    ),
    "starting_bastion": Wording(
        _("Starting bastion"), _("Each player builds one while deploying."), YES_OR_NO
    ),
    "go_clock": Wording(
        _("Timed goes"),
        _("A slow player loses their place in the order, but not their action."),
        YES_OR_NO,
    ),
    "pair_everyone": Wording(
        _("Everyone gets a battle"),
        _("When conquest closes, idle players are paired, neighbours first."),
        YES_OR_NO,
    ),
    "dormant_after": Wording(
        _("Missed turns before dormancy"), _("Rivals may then take that land freely. 0 for never.")
    ),
    "challenge_cancels_annexation": Wording(
        _("A challenge cancels an annexation"),
        _("If so, an annexed sector is only reserved until conquest closes."),
        YES_OR_NO,
    ),
    "front_line": Wording(
        _("Front line"),
        _("Whether a gap in the border stops support from beyond it."),
        {"chain": _("An unbroken chain"), "territory": _("Joined through your own land")},
    ),
    "support_per_sector": Wording(
        _("Support for each sector"), _("Army points from each supporting sector.")
    ),
    "bastion_support": Wording(
        _("Support from a bastion"), _("Army points when its sector is engaged.")
    ),
    "support_cap": Wording(
        _("Support cap"), _("The most support that a side can have. Blank for no cap.")
    ),
    "underdog_points": Wording(
        _("Underdog points"), _("Army points to the smaller realm, for each sector of difference.")
    ),
    "defender_captures": Wording(
        _("A winning defender captures"),
        _("The attacker then loses the sector that they staked."),
        YES_OR_NO,
    ),
    "unplayed": Wording(
        _("A battle not played in time"),
        _("What happens at the deadline when nobody has reported."),
        {
            "void": _("Is void"),
            "attacker": _("Goes to the attacker"),
            "defender": _("Goes to the defender"),
            "roll_off": _("Is decided by a roll-off"),
        },
    ),
    "attrition": Wording(
        _("Attrition"),
        _("Each player writes one list for the season, and its losses last."),
        ATTRITION,
    ),
    "dice": Wording(_("Dice"), _("With attrition: who rolls between battles."), DICE),
    "baggage": Wording(
        _("Baggage scores"), _("With attrition: what stolen packs are worth."), BAGGAGE
    ),
    "play": Wording(
        _("Way of playing"),
        _(
            "Players take goes in order, or all give sealed orders at once, or challenge "
            "whenever they like. This is fixed at the start."
        ),
        {"in_turn": _("Goes in order"), "sealed": _("Sealed orders"), "open": _("Open play")},
    ),
    "order_of_play": Wording(
        _("Order of play"),
        _("Players on alert always come first."),
        {"smallest_first": _("Fewest sectors first"), "longest_wait": _("Longest wait first")},
    ),
    "recorded_games": Wording(
        _("Record any game"), _("Players can enter games that no challenge arranged."), YES_OR_NO
    ),
    "claims": Wording(_("Claims"), _("The sectors that each player may pick after a game.")),
    "land_games_per_turn": Wording(
        _("Games a turn that move land"), _("A player’s later games neither win nor cost land.")
    ),
    "scored_games_per_turn": Wording(
        _("Games a turn that score"), _("A player’s later games count only as played.")
    ),
    "distant_attacks": Wording(
        _("Distant attacks"),
        _("How to fight a rival with whom you share no border."),
        {
            "air_assault": DISTANT_ATTACKS[DEFAULT_SETTING].allowed,
            "last_resort": _("Only as a last resort"),
            "off": _("Not at all"),
        },
    ),
    "victor": Wording(
        _("The winner is"),
        _("A team has its members’ points together."),
        {"player": _("A player"), "team": _("A team")},
    ),
    "land": Wording(
        _("Land belongs to"),
        _("A team’s sectors are one realm, and teams then win together."),
        {"players": _("Players"), "teams": _("Teams")},
    ),
    "setting": Wording(
        _("Kind of game"),
        _("It chooses the campaign’s words, its sites and its look."),
        {
            "science_fiction": _("Science fiction"),
            "fantasy": _("Fantasy"),
            "historical": _("Historical"),
        },
    ),
    "counters": Wording(_("Counters")),
    "factions": Wording(_("Your club’s own factions")),
    "site_kinds": Wording(_("Your club’s own sites")),
    "site_wording": Wording(_("The wording of sites")),
    "series": Wording(_("Battle sizes")),
}


KIND_OF_GAME = _("What kind of game do you play?")


def choices_of(name: str, setting: Setting) -> Mapping[str, StrOrPromise]:
    if name == "distant_attacks":
        return {**OPTIONS[name].choices, "air_assault": DISTANT_ATTACKS[setting].allowed}
    return OPTIONS[name].choices


def option_name(name: str) -> str:
    return str(OPTIONS[name].label) if name in OPTIONS else name


def word_clash(name: str, play: str) -> str:
    return gettext(
        "“%(option)s” does not go with “%(play)s”. Set that house rule to “%(value)s”, "
        "or choose another way of playing."
    ) % {
        "option": option_name(name),
        "play": OPTIONS["play"].choices[play],
        "value": OPTIONS[name].choices[str(getattr(Options(), name))],
    }


def word_option_change(name: str, before: Options, after: Options) -> str:
    was, now = getattr(before, name), getattr(after, name)
    if isinstance(now, dict | tuple | Claims):
        return gettext("%(option)s: changed.") % {"option": option_name(name)}
    labels = {"None": _("none"), **choices_of(name, after.setting)}
    return gettext("%(option)s: %(before)s → %(after)s") % {
        "option": option_name(name),
        "before": labels.get(str(was), was),
        "after": labels.get(str(now), now),
    }
