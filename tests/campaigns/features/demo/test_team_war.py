import pytest

from accounts.models import User
from campaigns.features import demo
from campaigns.features.demo import cast
from campaigns.features.demo.team_war import VISITOR, stage_team_war
from campaigns.models import Campaign
from campaigns.rules import claims, offers
from campaigns.rules.moves import ClaimSector, ClosePhase, RecordGame, Report
from campaigns.selectors.situation import read
from campaigns.services.play import make_move
from tests.campaigns.features.demo.test_demo import let_bots_finish
from tests.factories import account

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def staged():
    for username in cast.armies():
        account(username)
    stage_team_war(account(demo.ORGANISER, is_organiser=True))


def game():
    return read(Campaign.objects.get(slug=demo.TEAM_WAR)).game


def play(move, who=demo.PLAYER):
    make_move(Campaign.objects.get(), User.objects.get(username=who), move)


def test_a_visitor_challenges_records_is_confirmed_and_claims():
    assert (game().progress.turn, len(game().turn_battles()), demo.play_bots()) == (2, 2, 0)
    target = offers.targets(game(), VISITOR).ground[0]
    play(offers.actions_on(game(), VISITOR, target)[0])
    assert demo.play_bots() == 0
    play(Report(game().engagements()[VISITOR].id, "attacker"))
    let_bots_finish()
    assert game().owners[target] == VISITOR

    play(RecordGame(sides=((VISITOR,), (2,)), winner=0))
    let_bots_finish()
    sector = next(iter(claims.claimable(game(), VISITOR)))
    play(ClaimSector(sector))
    assert game().owners[sector] == VISITOR


def test_bots_play_each_other_in_every_new_turn_and_leave_the_visitor_free():
    for _ in range(3):
        play(ClosePhase(), demo.ORGANISER)
        let_bots_finish()
        battles = game().turn_battles()
        assert battles
        assert all(b.status == "settled" and VISITOR not in b.players for b in battles)
