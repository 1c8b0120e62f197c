"""The standard kinds of site. A new one is an entry here, and its translations."""

from mapgraph.site_kinds import SiteKind, StandardKind
from rulekit.text import gettext_noop as _

# The one that an army builds as it deploys.
STARTING_SITE = "bastion"

STANDARD = {
    "manufactorum": StandardKind(
        name=_("Manufactorum"),
        icon="factory",
        text=_(
            "Take one extra Elite, Fast Attack or Heavy Support choice, and place 1D3 ammunition "
            "dumps."
        ),
        effect="manufactorum",
        spread=(2, 5),
        aliases="manufactorium, manufacture, factory, usine, fabrique",
        elsewhere={
            "fantasy": SiteKind(
                _("Forge"),
                "anvil",
                _("Give one hero or unit a magic weapon or armour for free, agreed beforehand."),
            ),
            "historical": SiteKind(
                _("Arsenal"),
                "shield",
                _("Field one more elite or artillery unit than your army list allows."),
            ),
        },
    ),
    "bastion": StandardKind(
        name=_("Bastion"),
        icon="tower",
        text=_("Take a bastion for free. Its upgrades cost points as usual."),
        effect="free_bastion",
        text_for="engaged",
        is_fortified=True,
        spread=(7,),
        aliases="command bastion, bastion de commandement, fortress, forteresse, fort, place forte",
        elsewhere={
            "fantasy": SiteKind(
                _("Stronghold"),
                "castle",
                _("Place a tower or a length of wall in your deployment zone, for free."),
            ),
            "historical": SiteKind(
                _("Fortress"),
                "fort",
                _("Place field defences for one unit in your deployment zone, for free."),
            ),
        },
    ),
    "spaceport": StandardKind(
        name=_("Spaceport"),
        icon="rocket",
        text=_("Once a turn, re-roll a reserve roll for a deep-striking or flying unit."),
        text_here=_("Take a spaceport for free. Its upgrades cost points as usual."),
        supplies=True,
        effect="reserve_reroll",
        effect_here="free_spaceport",
        spread=(1, 4),
        aliases="space port, starport, spatioport, astroport, port spatial, portail",
        elsewhere={
            "fantasy": SiteKind(
                _("Portal"),
                "portal",
                _("Once a turn, re-roll a roll to bring on a reserve or to summon a unit."),
                _("Place the portal in your half of the table. Your reserves may arrive by it."),
            ),
            "historical": SiteKind(
                _("Port"),
                "anchor",
                _("Once a turn, re-roll a roll for reserves or a flank march to arrive."),
                _("Choose one short edge of the table to be the shore. No enemy arrives by it."),
            ),
        },
    ),
    "power_source": StandardKind(
        name=_("Power source"),
        icon="bolt",
        text=_("Seize the initiative on 5+ instead of 6+. This stacks with other bonuses."),
        keeps_alert=True,
        effect="initiative",
        text_for="most",
        spread=(3, 6),
        aliases="powersource, power, power station, power plant, source d energie, "
        "source denergie, source energie, energie, centrale, generateur, centrale electrique, "
        "centrale energetique, centrale d energie, source de puissance, "
        "pierres levees, tour de guet",
        elsewhere={
            "fantasy": SiteKind(
                _("Standing stones"),
                "stones",
                _("The omens favour you: add 1 to the roll that decides who goes first."),
            ),
            "historical": SiteKind(
                _("Watchtower"),
                "beacon",
                _("You are forewarned: add 1 to the roll for scouting or initiative."),
            ),
        },
    ),
    "hive": StandardKind(
        name=_("Hive"),
        icon="spires",
        text_here=_(
            "The battle is a city fight. The defender’s 1D3 ammunition dumps are rolled once in "
            "all."
        ),
        supplies=True,
        keeps_alert=True,
        effect_here="city_fight",
        is_fortified=True,
        counts_as=("manufactorum", "bastion", "spaceport", "power_source"),
        spread=(0,),
        aliases="hive city, ruche, cite ruche, ville ruche, cite royale, grande cite",
        elsewhere={
            "fantasy": SiteKind(
                _("Royal city"),
                "crown",
                text_here=_("The battle is fought in the streets. You place the buildings."),
            ),
            "historical": SiteKind(
                _("Great city"),
                "dome",
                text_here=_("The battle is fought in the streets. You place the buildings."),
            ),
        },
    ),
}
