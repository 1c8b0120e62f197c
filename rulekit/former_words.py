"""Sentences that release 0.1.0 stored in journals and tables, and how each is worded today.

A stored sentence is its English template, and only today's templates have a translation.
"""

import msgspec

from rulekit.words import Words

REWORDED = {
    (
        "The file’s total is %(total)s, but its units come to %(units)s. "
        "The last line holds the difference."
    ): (
        "The list’s total is %(total)s, but its units come to %(units)s. "
        "The last line holds the difference."
    ),
    (
        "%(side)s is demoralised: losses of %(losses)s and a provisional %(extra)s reach its "
        "threshold of %(threshold)s."
    ): (
        "%(side)s became demoralised: losses of %(losses)s and a provisional %(extra)s reach "
        "the threshold of %(threshold)s."
    ),
    "%(side)s is demoralised: losses of %(losses)s reach its threshold of %(threshold)s.": (
        "%(side)s became demoralised: losses of %(losses)s reach the threshold of %(threshold)s."
    ),
    "%(side)s has a threshold of %(threshold)s and an initiative of %(initiative)s.": (
        "%(side)s: threshold %(threshold)s, initiative %(initiative)s."
    ),
    "The battle begins. %(side)s plays first.": "The battle begins. %(side)s to play first.",
    "%(side)s loses a unit: 2 points.": "%(side)s lost a unit: 2 points.",
    "%(side)s recovers 1 point.": "%(side)s recovered 1 point.",
    "%(side)s ends its phase of turn %(turn)s.": "%(side)s ended the phase in turn %(turn)s.",
    "%(side)s concedes.": "%(side)s conceded.",
    "%(side)s takes %(points)s provisionally: %(total)s against a threshold of %(most)s.": (
        "%(side)s took %(points)s provisionally: %(total)s against a threshold of %(most)s."
    ),
    "%(side)s wins the bidding, and takes %(bid)s as losses.": (
        "%(side)s won the bidding, and took %(bid)s as losses."
    ),
    "%(side)s loses %(count)s point.": "%(side)s lost %(count)s point.",
    "%(side)s loses %(count)s points.": "%(side)s lost %(count)s points.",
    "%(side)s loses a baggage element: 2 points.": "%(side)s lost a baggage element: 2 points.",
    "%(side)s seals a bid.": "%(side)s sealed a bid.",
    "%(side)s ends its phase of turn %(turn)s. %(objective)s.": (
        "%(side)s ended the phase in turn %(turn)s. %(objective)s."
    ),
    "Has troops in the village": "Troops in the village",
    "Has no troops in the village": "No troops in the village",
    "Has troops in the gully": "Troops in the gully",
    "Has no troops in the gully": "No troops in the gully",
    "%(side)s lost its commander-in-chief.": "%(side)s lost the commander-in-chief.",
    "Duel: %(side)s rolls %(roll)s + %(command)s = %(total)s.": (
        "Duel: %(side)s rolled %(roll)s + %(command)s = %(total)s."
    ),
    "%(side)s loses veteran %(lost)s of 6: 3 points.": (
        "%(side)s lost veteran %(lost)s of 6: 3 points."
    ),
    "%(side)s lost all six of its veterans.": "%(side)s lost all six veterans.",
    "The lot falls to %(side)s, who opens the bidding.": (
        "The lot falls to %(side)s, who must open the bidding."
    ),
    "%(side)s bids %(bid)s.": "%(side)s bid %(bid)s.",
    "%(side)s passes.": "%(side)s passed.",
    "%(side)s recovers a starting hit.": "%(side)s recovered a starting hit.",
    "%(side)s is hungry: elite fight as ordinary, and ordinary as mediocre.": (
        "%(side)s must go hungry: elite fight as ordinary, and ordinary as mediocre."
    ),
    "%(side)s puts a hit on %(count)s mediocre unit, recoverable from turn 2.": (
        "%(side)s put a hit on %(count)s mediocre unit, recoverable from turn 2."
    ),
    "%(side)s puts a hit on %(count)s mediocre units, recoverable from turn 2.": (
        "%(side)s put a hit on %(count)s mediocre units, recoverable from turn 2."
    ),
    "%(side)s rolls %(roll)s, needing %(needed)s. %(outcome)s": (
        "%(side)s rolled %(roll)s, needing %(needed)s. %(outcome)s"
    ),
    (
        "%(side)s scores %(score)s, with %(in_half)s in the enemy half and %(in_zone)s in the "
        "deployment zone."
    ): (
        "%(side)s scored %(score)s, with %(in_half)s in the enemy half and %(in_zone)s in the "
        "deployment zone."
    ),
    "%(side)s loses its camp.": "%(side)s lost the camp.",
    "%(side)s loses its camp: %(points)s points.": "%(side)s lost the camp: %(points)s points.",
    "%(side)s lost its camp, and with it the battle.": (
        "%(side)s lost the camp, and with it the battle."
    ),
    "%(side)s loses a unit to a general in combat: 3 points.": (
        "%(side)s lost a unit to a general in combat: 3 points."
    ),
    "%(side)s has the strategic advantage.": "The strategic advantage goes to %(side)s.",
    (
        "%(side)s chooses. The choice goes to the side with fewer points; if level, to the "
        "opponent of the last to score alone; otherwise to the strategic advantage."
    ): (
        "%(side)s must choose. The choice goes to the side with fewer points; if level, to the "
        "opponent of the last to score alone; otherwise to the strategic advantage."
    ),
    "%(side)s chooses: %(card)s.": "%(side)s chose: %(card)s.",
    "%(side)s scores 1: %(card)s.": "%(side)s scored 1: %(card)s.",
    "%(side)s chooses.": "%(side)s must choose.",
    "%(side)s wins on scenario points, %(more)s to %(fewer)s.": (
        "%(side)s won on scenario points, %(more)s to %(fewer)s."
    ),
    "%(side)s’s fleet points in zones 1 to 4: %(forces)s.": (
        "%(side)s, fleet points in zones 1 to 4: %(forces)s."
    ),
    "%(side)s scores %(count)s point: %(name)s.": "%(side)s scored %(count)s point: %(name)s.",
    "%(side)s scores %(count)s points: %(name)s.": "%(side)s scored %(count)s points: %(name)s.",
    "%(battalion)s leaves the list.": "%(battalion)s left the list.",
    "%(side)s maintains %(paid)s of their TAGs.": "TAGs maintained by %(side)s: %(paid)s.",
    "%(side)s leaves %(name)s behind.": "%(side)s left %(name)s behind.",
    "%(side)s names %(name)s Commander.": "%(side)s named %(name)s Commander.",
    "%(side)s has made a covert plan.": "%(side)s made a covert plan.",
    "%(side)s has made their army list final.": "%(side)s made the army list final.",
}

# Sentences that were built from halves: the parameter that held the second half, and the whole
# sentence for each of its values.
JOINED = {
    "%(side)s: %(what)s %(outcome)s (%(die)s against %(target)s).": (
        "outcome",
        {
            "regenerates": "%(side)s: %(what)s regenerated (%(die)s against %(target)s).",
            "fails to regenerate, and is dead": (
                "%(side)s: %(what)s failed to regenerate, and died (%(die)s against %(target)s)."
            ),
            "recovers": "%(side)s: %(what)s recovered (%(die)s against %(target)s).",
            "is lost for good": "%(side)s: %(what)s is lost for good (%(die)s against %(target)s).",
            "succeeds": "%(side)s: “%(what)s” succeeded (%(die)s against %(target)s).",
            "fails": "%(side)s: “%(what)s” failed (%(die)s against %(target)s).",
        },
    ),
    "%(side)s gets %(who)s through: %(count)s point against %(rival)s.": (
        "who",
        {
            "a unit": "%(side)s got a unit through: %(count)s point against %(rival)s.",
            "light infantry": (
                "%(side)s got light infantry through: %(count)s point against %(rival)s."
            ),
            "a general": "%(side)s got a general through: %(count)s point against %(rival)s.",
        },
    ),
    "%(side)s gets %(who)s through: %(count)s points against %(rival)s.": (
        "who",
        {
            "a unit": "%(side)s got a unit through: %(count)s points against %(rival)s.",
            "light infantry": (
                "%(side)s got light infantry through: %(count)s points against %(rival)s."
            ),
            "a general": "%(side)s got a general through: %(count)s points against %(rival)s.",
        },
    ),
}


def up_to_date(words: Words) -> Words:
    """The same sentence in today's words. Sentences among its parameters are left as they are."""
    template, plural = (_today(text, words) for text in (words.template, words.plural))
    return Words(template, words.params, plural)


def _today(template: str, words: Words) -> str:
    if template in JOINED:
        name, wholes = JOINED[template]
        return wholes.get(msgspec.convert(words.params[name], Words).template, template)
    return REWORDED.get(template, template)
