from typing import get_args

from campaigns.rules.options import Options, SiteWording
from campaigns.rules.state import Effect, EffectKind
from campaigns.wording.battles import (
    word_effects,
    word_result,
    word_stakes,
    word_status,
    word_support,
)
from campaigns.wording.names import Names
from mapgraph.sites import Site
from tests.campaigns.rules.table import A, B, in_combat

PLAYERS = {A: "Reds", B: "Blues"}
NAMES = Names(PLAYERS)
EVERY_EFFECT = [Effect(kind, "defender") for kind in get_args(EffectKind)]


def test_every_site_effect_has_its_own_words_for_its_own_side():
    assert len(word_effects(EVERY_EFFECT, "defender", NAMES)) == len(EVERY_EFFECT)
    assert word_effects(EVERY_EFFECT, "attacker", NAMES) == []


def test_a_clubs_text_for_a_site_stands_once_in_place_of_all_its_effects():
    options = Options(site_wording={Site.SPACEPORT: SiteWording("Harbour", "Land by sea.")})
    lines = word_effects(EVERY_EFFECT, "defender", Names(options=options))
    assert lines.count(("Harbour", "Land by sea.")) == 1
    assert len(lines) == len(EVERY_EFFECT) - 1


def test_support_reads_item_by_item():
    table = in_combat(sites={"13": "hive"}, support_cap=200)
    items = table.state.battles[1].support.defender.items
    assert [word_support(item, NAMES) for item in items] == [
        "Front line: 8",
        "Hive on 13",
        "Hive link from 16 and 18",
        "Over the support cap",
    ]


def test_the_stakes_say_when_the_defender_has_nothing_to_take():
    assert word_stakes((A, B), "10", "13", NAMES) == [
        "A win for Reds takes 13.",
        "A win for Blues takes 10.",
    ]
    no_capture = Names(PLAYERS, options=Options(defender_captures=False))
    for source, names in [(None, NAMES), ("10", no_capture)]:
        assert word_stakes((A, B), source, "13", names)[1] == "A win for Blues takes no sector."


def test_draw_forfeit_void_and_unplayed_stay_distinct():
    records = [
        *((result, "played") for result in ("attacker", "defender", "draw", "void")),
        *((result, "forfeit") for result in ("attacker", "defender", "draw")),
        *((result, "unplayed") for result in ("attacker", "defender", "void")),
    ]
    assert len({word_result(*record, (A, B), NAMES) for record in records}) == len(records)


def test_a_battles_status_follows_it_from_challenge_to_result():
    table = in_combat()

    def status():
        return word_status(table.state.battles[1], NAMES)

    assert status() == "To be fought"
    table.play(A, "report", battle=1, result="attacker", forfeit=True)
    assert status() == "Reported by Reds: victory for Reds by forfeit"
    table.play(B, "dispute", battle=1, reason="I came")
    assert status() == "Disputed report by Reds: victory for Reds by forfeit"
    table.organise("rule", battle=1, result="draw", reason="Both late")
    assert status() == "A draw"
