import pytest
from django.http import Http404

from campaigns.selectors.journal import entries
from campaigns.services import seats
from campaigns.services.organisers import add_organiser, remove_organiser
from campaigns.services.specs import Army, ArmyChanges, NewSeat
from mapgraph.drawing.heraldry import COLOURS
from tests.campaigns.rules.table import annex, refused
from tests.campaigns.services.records import every_row, stage
from tests.factories import Club, account

pytestmark = pytest.mark.django_db


def join(club, who=None, name="D", **army):
    campaign = club.campaign
    return seats.join(campaign, who or account(), campaign.invitation, Army(name=name, **army))


def claim(club, who, number):
    return seats.claim(club.campaign, who, club.campaign.invitation, number)


def edit(club, who, number, **changes):
    seats.edit_army(club.campaign, who, number, ArmyChanges(**changes))
    return club.campaign.players.get(number=number)


def test_a_player_joins_with_an_army_and_gets_a_colour_and_an_emblem_of_their_own():
    club, newcomer = Club(start=False), account()
    seat = join(club, newcomer, name=" Ninth Legion ", warlord="Varro")
    assert (seat.number, seat.account, seat.name, seat.warlord) == (
        4,
        newcomer,
        "Ninth Legion",
        "Varro",
    )
    players = club.campaign.players.all()
    assert len({p.colour for p in players}) == len({p.emblem for p in players}) == 4


@pytest.mark.parametrize(
    ("army", "code"),
    [
        ({"name": "a"}, "name_taken"),
        ({"colour": "crimson"}, "colour_taken"),
        ({"emblem": "star"}, "emblem_taken"),
        ({"colour": "#f00"}, "unknown_colour"),
        ({"emblem": "teapot"}, "unknown_emblem"),
    ],
)
def test_an_army_that_could_be_mistaken_for_another_is_refused(army, code):
    club = Club(start=False)
    before = every_row()
    with refused(code):
        join(club, **army)
    assert every_row() == before


def test_colours_are_shared_once_they_run_out_and_a_shared_one_blocks_no_edit():
    club = Club({f"P{n}": [] for n in range(len(COLOURS) + 1)}, start=False)
    seats.remove_seat(club.campaign, club.organiser, 2)
    assert club.campaign.players.filter(colour="crimson").count() == 2
    assert edit(club, club.accounts["P0"], 1, story="Of old").story == "Of old"


def test_nobody_joins_twice_or_a_full_or_finished_campaign():
    club = Club(capacity=3)
    with refused("already_seated"):
        join(club, club.accounts["A"])
    with refused("campaign_full"):
        join(club)
    club.organise("finish")
    with refused("finished"):
        join(club)


def test_a_new_invitation_ends_the_old_one():
    club = Club(start=False)
    old = club.campaign.invitation
    assert seats.renew_invitation(club.campaign, club.organiser) == club.campaign.invitation != old
    with pytest.raises(Http404):
        seats.join(club.campaign, account(), old, Army(name="D"))


def test_a_late_joiner_plays_from_the_next_turn_and_lands_first():
    club, newcomer = Club(), account()
    join(club, newcomer)
    with refused("plays_next_turn"):
        club.move_as(newcomer, "deploy", sectors=["19"])
    club.organise("close_phase")
    assert club.move_as(newcomer, "deploy", sectors=["19", "22"]).game.realm(4) == {"19", "22"}


def test_whoever_joins_during_deployment_lands_in_the_first_conquest_phase():
    club = Club({"A": [], "B": []})
    join(club)
    game = club.organise("close_phase").game
    assert (game.progress.order, game.realm(3)) == ((1, 2, 3), set())


def test_an_organiser_seats_an_account_by_its_name_in_any_case():
    club, ann = Club(start=False), account("Ann")
    seat = seats.add_seat(club.campaign, club.organiser, NewSeat(name="D", account=" ann "))
    assert (seat.account, club.campaign.journal.first().by_organiser) == (ann, True)


def test_a_seat_with_no_account_can_be_claimed_once_and_starts_afresh():
    club, newcomer = Club(start=False), account()
    seats.add_seat(club.campaign, club.organiser, NewSeat(name="D"))
    club.campaign.players.filter(number=4).update(is_bot=True)
    club.organise("start")
    club.organise("plan", player=4, orders=[{"type": "alert"}])
    club.organise("set_lasting_choice", player=4, choice="alert")
    claim(club, newcomer, 4)
    seat = club.campaign.players.get(account=newcomer)
    assert (seat.number, seat.plan, seat.lasting_choice, seat.is_bot) == (4, [], "pass", False)
    with refused("seat_taken"):
        claim(club, account(), 4)
    with pytest.raises(Http404):
        claim(club, account(), 9)


def test_a_player_edits_their_own_army_but_only_an_organiser_sets_teams():
    club = Club()
    player = club.accounts["A"]
    assert edit(club, player, 1, name=" Ninth ", team="").name == "Ninth"
    with refused("not_your_seat"):
        edit(club, player, 2, name="Losers")
    with refused("colour_taken"):
        edit(club, player, 1, colour="cobalt")
    with refused("organisers_only"):
        edit(club, player, 1, team="North")
    edit(club, club.organiser, 1, team="North")
    edit(club, club.organiser, 2, team="North ")
    with refused("team_mate"):
        club.challenge()


def test_a_seat_left_in_the_lobby_frees_its_sectors_and_its_number_is_never_reused():
    club = Club(start=False)
    with refused("not_your_seat"):
        seats.remove_seat(club.campaign, club.accounts["A"], 3)
    seats.remove_seat(club.campaign, club.accounts["C"], 3)
    assert set(club.situation.state.owners.values()) == {1, 2}
    assert join(club).number == 4
    club.organise("start")
    with refused("already_started"):
        seats.remove_seat(club.campaign, club.organiser, 1)


@pytest.mark.parametrize("vacated", [True, False])
def test_when_the_account_whose_go_it_is_gets_deleted_its_seat_stays_and_play_goes_on(vacated):
    club = Club()
    club.play("B", "plan", orders=[annex("6")])
    club.play("A", "annex", sector="6")
    seats.edit_army(club.campaign, club.accounts["B"], 2, ArmyChanges(warlord="Varro"))
    if vacated:
        seats.vacate_seats(club.accounts["B"])
    club.accounts["B"].delete()
    assert (club.campaign.to_move, len(club.situation.game.realm(2))) == (2, 5)
    club.organise("pass", player=2)
    club.play("C", "pass")
    history = [line.text for entry in entries(club.situation) for line in entry.lines]
    assert stage(club) == (2, "conquest")
    assert {"The details of B are changed.", "B passed."} <= set(history)


def test_a_vacated_seat_takes_its_secrets_with_it_and_is_no_longer_the_accounts():
    club = Club()
    club.play("B", "plan", orders=[annex("6")])
    seats.vacate_seats(club.accounts["B"])
    assert club.situation.state.seats[2].plan == ()
    with refused("no_seat"):
        club.play("B", "plan", orders=[])


def test_a_co_organiser_has_the_rights_until_removed_and_one_always_remains():
    club = Club()
    colleague = club.accounts["A"]
    add_organiser(club.campaign, club.organiser, colleague.username)
    remove_organiser(club.campaign, colleague, club.organiser.username)
    with refused("organisers_only"):
        club.organise("pause")
    with refused("last_organiser"):
        remove_organiser(club.campaign, colleague, colleague.username)


def test_the_sites_owner_can_rescue_a_campaign_whose_organisers_have_gone():
    club = Club()
    club.organiser.delete()
    add_organiser(club.campaign, account(is_superuser=True), club.accounts["A"].username)
    assert club.play("A", "pause").campaign.paused_at


@pytest.mark.parametrize(
    ("service", "arguments"),
    [
        (seats.add_seat, [NewSeat(name="D")]),
        (seats.renew_invitation, []),
        (add_organiser, ["anyone"]),
        (remove_organiser, ["anyone"]),
    ],
)
def test_a_player_cannot_do_the_organisers_seating(service, arguments):
    club = Club()
    with refused("organisers_only"):
        service(club.campaign, club.accounts["A"], *arguments)
