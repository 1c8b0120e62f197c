"""The words of each setting's ready story. All three bring the same changes to the map."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rulekit.setting import Setting


class Chapter(NamedTuple):
    title: StrOrPromise
    story: StrOrPromise
    rule: StrOrPromise = ""


class Tale(NamedTuple):
    outline: StrOrPromise
    # A race, a winter, new land and a last push.
    chapters: tuple[Chapter, Chapter, Chapter, Chapter]
    # The name and the rule of what each of the first three chapters brings.
    artefacts: tuple[tuple[StrOrPromise, StrOrPromise], ...]


_SCIENCE_FICTION = Tale(
    _(
        "A weather engine falls from orbit, and four seasons follow: a race, a winter, an"
        " ebb tide and a waking."
    ),
    (
        Chapter(
            _("The Falling Star"),
            _(
                "For three hundred years a weather engine hung above this world and kept its "
                "seasons in order. Last night it fell. Every army within a month’s march saw "
                "where the brightest piece came down, and none of them means to be second."
            ),
        ),
        Chapter(
            _("The Ash Winter"),
            _(
                "The dust of the fall has closed over the sun. Roads freeze, convoys go missing, "
                "and sentries fire at shapes in the grey. A dying technician talks of a key that "
                "the engine’s last warden carried away on foot."
            ),
            _("Ashfall: in the first round, nothing can be targeted beyond 24 inches."),
        ),
        Chapter(
            _("The Great Ebb"),
            _(
                "With nothing to govern them, the tides go out and stay out. Streets that nobody "
                "has walked since the first landing stand dripping in the light, and somewhere "
                "among them a bell has begun to ring."
            ),
            _("Mud: on a run or a charge, every unit moves one inch less."),
        ),
        Chapter(
            _("The Engine Wakes"),
            _(
                "The wreck has been mending itself all year, and now its heart is beating under "
                "the middle of the land. Whoever rules here when it rises will choose the weather"
                " for the next three centuries. Every reserve is called to the front."
            ),
            _("Last push: reserves may arrive one round earlier than usual."),
        ),
    ),
    (
        (
            _("The Surveyor’s Lantern"),
            _("After both armies have deployed, you may redeploy one unit."),
        ),
        (_("The Warden’s Key"), _("Once in the battle, your warlord may re-roll one failed save.")),
        (
            _("The Drowned Bell"),
            _("Once in the battle, one of your units passes a morale test without rolling."),
        ),
    ),
)
_FANTASY = Tale(
    _(
        "A dragon dies on its hoard, and four seasons follow: a race, a frost, a thaw and"
        " a hatching."
    ),
    (
        Chapter(
            _("The Dragon Is Dead"),
            _(
                "For nine hundred years a dragon slept under these hills, and no lord dared to "
                "raise a banner within sight of them. This spring a shepherd found it cold. Its "
                "hoard lies open, and every host that can march is on the road."
            ),
        ),
        Chapter(
            _("The Long Frost"),
            _(
                "It was the dragon’s breath that kept the winters short. Now the rivers freeze to"
                " their beds, wolves follow the baggage, and on still nights a horn is heard from"
                " the old barrows."
            ),
            _("Blizzard: in the first round, all shooting and spells have half their range."),
        ),
        Chapter(
            _("The Thorns Wither"),
            _(
                "The thaw comes at last, and the enchanted thorns that hedged the border rot "
                "where they stand. Behind them are halls that no living mapmaker has drawn, and a"
                " crown that is still warm."
            ),
            _("Mire: no unit may charge in the first round."),
        ),
        Chapter(
            _("The Egg"),
            _(
                "The dragon was not guarding gold. Deep under the middle of the land a shell has "
                "begun to crack, and what comes out will obey whoever rules there on that day. "
                "Every oath is called in."
            ),
            _("Last push: reserves may arrive one round earlier than usual."),
        ),
    ),
    (
        (_("The Seer’s Glass"), _("After both armies have deployed, you may redeploy one unit.")),
        (_("The Barrow Horn"), _("Once in the battle, your warlord may re-roll one die.")),
        (
            _("The Ember Crown"),
            _("Once in the battle, one of your units passes a morale test without rolling."),
        ),
    ),
)
_HISTORICAL = Tale(
    _(
        "A king dies with no heir, and four seasons follow: a race, a winter, a thaw and "
        "a coronation."
    ),
    (
        Chapter(
            _("The Empty Throne"),
            _(
                "The old king has died with no heir and three wills. Every house with a drop of "
                "his blood has proclaimed its right, and the roads are full of marching men. His "
                "surveyors’ maps lie in the heart of the country, for whoever gets there first."
            ),
        ),
        Chapter(
            _("Winter Quarters"),
            _(
                "The harvest has been eaten twice over, and the rivers are ice. Prudent generals "
                "stay by the fire. But the late king’s paymaster has fled with the war chest, and"
                " unpaid soldiers will not wait for spring."
            ),
            _("Snow: in the first round, all shooting has half its range."),
        ),
        Chapter(
            _("The Passes Open"),
            _(
                "The thaw clears the road to the border provinces, which have so far sworn to "
                "nobody. They keep the standard under which the old king won his crown, and will "
                "follow the army that carries it."
            ),
            _("Mire: no unit may charge in the first round."),
        ),
        Chapter(
            _("The Coronation"),
            _(
                "The great council will meet in the autumn, and crown whoever then holds the "
                "country. Garrisons are stripped, the last levies are called out, and beacons are"
                " built along the road to the capital."
            ),
            _("Last push: reserves may arrive one round earlier than usual."),
        ),
    ),
    (
        (_("The Royal Survey"), _("After both armies have deployed, you may redeploy one unit.")),
        (
            _("The War Chest"),
            _("Once in the battle, one of your units may move again after all the others."),
        ),
        (
            _("The Old King’s Standard"),
            _("Once in the battle, one of your units passes a morale test without rolling."),
        ),
    ),
)
TALES: dict[Setting, Tale] = {
    "science_fiction": _SCIENCE_FICTION,
    "fantasy": _FANTASY,
    "historical": _HISTORICAL,
}
