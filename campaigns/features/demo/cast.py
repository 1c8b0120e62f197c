"""The demo's armies and tales. All of them are invented."""

from django.utils.translation import gettext as _

from campaigns.services.specs import Army


def armies() -> dict[str, Army]:
    """By the name of the account that plays each. The visitor's comes first."""
    return {
        "player": Army(
            name="The Lantern Guard",
            faction=_("Colonial militia"),
            colour="cobalt",
            emblem="star",
            warlord="Marshal Ysolde Varr",
            story=_(
                "They kept the beacons lit for forty years after the last supply ship. "
                "Varr means to have something to show the next one."
            ),
        ),
        "mara": Army(
            name="Cinder Choir",
            faction=_("Fire cult"),
            colour="crimson",
            emblem="flame",
            warlord="Precentor Oss Malachar",
            story=_(
                "Foundry hands who heard a voice in the furnace. They sing as they advance, "
                "and you can tell the range by the verse."
            ),
        ),
        "tobias": Army(
            name="House Aurelane",
            faction=_("Exiled nobility"),
            colour="gold",
            emblem="crown",
            warlord="Dowager Sabeth Aurelane",
            story=_(
                "The Dowager holds a deed to the whole island, signed by an emperor whom "
                "nobody else remembers. She has brought artillery to witness it."
            ),
        ),
        "ines": Army(
            name="The Briar Host",
            faction=_("Feral terraformers"),
            colour="forest",
            emblem="tree",
            warlord="Old Mother Hawthorn",
            story=_("They were sent to make this world green. Nobody told them when to stop."),
        ),
        "kwame": Army(
            name="Vesper Court",
            faction=_("Void raiders"),
            colour="violet",
            emblem="moon",
            warlord="The Duke of Last Light",
            story=_(
                "They land at dusk, leave a calling card, and are gone by morning "
                "with everything that was not bolted down."
            ),
        ),
        "ren": Army(
            name="Rustjaw Union",
            faction=_("Mutinous miners"),
            colour="orange",
            emblem="hammer",
            warlord="Steward Brakka Nine-Fingers",
            story=_(
                "It began as a strike over back pay. The demands now include the planet, "
                "and a longer lunch."
            ),
        ),
        "sunniva": Army(
            name="The Drowned Fleet",
            faction=_("Deep-sea corsairs"),
            colour="teal",
            emblem="anchor",
            warlord="Admiral Corvin Thale",
            story=_(
                "Listed as lost with all hands. Thale disputes the report, "
                "and is marching inland to take it up with the author."
            ),
        ),
        "dev": Army(
            name="Ninth Reckoning",
            faction=_("Machine collective"),
            colour="rose",
            emblem="eye",
            warlord="Auditor Prime",
            story=_(
                "A census engine that found the population untidy. "
                "Its first eight counts did not balance."
            ),
        ),
    }


def introduction() -> str:
    return _(
        "The supply ships stopped coming to Karsk forty years ago. Now a signal says that one "
        "is on its way, and it will deal with whoever holds the island."
    )


def skirmish_introduction() -> str:
    return _(
        "A short war for four, now between seasons. Log in as the organiser "
        "and advance the season, from the desk or in the admin."
    )


def series_introduction() -> str:
    return _(
        "Four battles for the coast road, with no reinforcements. Two are fought: "
        "tend your wounded, plot against the Choir, and pick an army for the third."
    )


def team_war_introduction() -> str:
    return _(
        "Two alliances, and no waiting for a go. Tap a rival’s sector to challenge them, or "
        "record a game that you have played. A bot confirms it, and you claim your land."
    )


def victory_tales() -> list[str]:
    return [
        _(
            "We crossed before dawn with the engines cold. By the time their guns found the "
            "range, %(warlord)s was already standing on the objective."
        ),
        _(
            "It came down to the last turn: three troopers, one ruined chapel, and a charge "
            "that fell **one inch** short. They will be insufferable about it for weeks."
        ),
        _(
            "Our left flank collapsed exactly as %(warlord)s had planned. "
            "That is the official account, and there are no survivors to dispute it."
        ),
    ]


def defeat_tales() -> list[str]:
    return [
        _("Our reserves arrived in good order, on time, and at the wrong end of the valley."),
        _("%(warlord)s was the last to leave the field, and has written down every name."),
        _("We held the bridge for four turns. Nobody had mentioned the ford."),
    ]
