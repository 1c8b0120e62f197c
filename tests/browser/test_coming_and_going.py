from campaigns.services import seats
from campaigns.services.specs import ArmyChanges
from tests.factories import PASSWORD, Club

# C holds the sectors that lengthen A's front against B.
ALLIED = {"A": ["7", "10"], "B": ["8", "13", "16", "18", "23"], "C": ["3", "4", "5"]}


def test_a_player_aids_a_team_mate_and_the_battle_is_carried_over(person):
    club = Club(ALLIED)
    for number in (1, 3):
        seats.edit_army(club.campaign, club.organiser, number, ArmyChanges(team="North"))
    club.challenge()
    helper = person(club.accounts["C"])
    helper.page.goto(f"/campaigns/{club.slug}/")
    helper.sees("North", "#teams")
    helper.press("Aid A")
    helper.sees("+100 support", "#choice")
    helper.looks("aid")
    helper.press("Send aid")
    helper.sees("Battles are being fought")
    assert club.situation.state.battles[1].support.attacker.total == 100

    club.play("A", "carry_over", battle=1)
    rival = person(club.accounts["B"])
    rival.page.goto(f"/campaigns/{club.slug}/")
    rival.press("proposes to carry the battle over")
    rival.sees("With aid from")
    rival.looks("carry")
    rival.press("Agree to carry it over")
    rival.sees("Carried over from the turn before")


def test_a_player_goes_away_withdraws_returns_and_hands_the_seat_over(person):
    club = Club(schedule={"conquest": "P3D", "combat": "P4D"})
    club.play("C", "away")
    player = person(club.accounts["B"])
    player.page.goto(f"/campaigns/{club.slug}/")
    player.press("Away, or leaving?")
    for turn in (2, 3):
        player.page.locator(f'[name="turns"][value="{turn}"]').check()
    player.looks("away")
    player.press("Save the turns away")
    player.sees("Away for turns 2, 3", "#now")
    player.press("Away, or leaving?")
    player.press("Withdraw")
    player.sees("Neighbours may annex its 5 sectors")
    player.looks("withdraw")
    player.press("Yes, withdraw")
    player.sees("You have withdrawn")
    assert sorted(player.offered("dormant"), key=int) == ["8", "13", "16", "18", "23"]
    player.looks("withdrawn")
    organiser = person(club.organiser)
    organiser.page.goto(f"/campaigns/{club.slug}/desk/")
    organiser.sees("Withdrawn", "#seats")
    organiser.looks("desk-absences")
    player.press("Return to the campaign")
    player.sees("You play from the next turn")

    player.press("My army")
    player.press("Hand the seat over")
    player.press("Make a hand-over link")
    player.looks("hand-over")
    newcomer = person()
    newcomer.page.goto("/seat/" + player.page.locator("#to-copy").input_value().split("/seat/")[1])
    newcomer.looks("take-seat")
    newcomer.fill("Username", "newcomer")
    newcomer.fill("Password", PASSWORD)
    newcomer.press("Create my account")
    newcomer.press("Take command")
    newcomer.sees("Welcome. You command B.")
