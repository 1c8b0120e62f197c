from tests.factories import Club
from tests.rosters.builder_files import army_file


def test_a_player_attaches_replaces_and_removes_a_list(person):
    club = Club()
    club.challenge()
    player = person(club.accounts["A"])
    player.page.goto(f"/campaigns/{club.slug}/battles/1/")

    def send(data, button):
        file = {"name": "host.ros", "mimeType": "text/xml", "buffer": data}
        player.page.get_by_label("Your BattleScribe").set_input_files(file)
        player.press(button)

    send(b"Pikes", "Attach the list")
    player.sees("This is not a BattleScribe or New Recruit list.")
    send(army_file(Pikes=9000), "Attach the list")
    player.sees("Over the limit")
    send(army_file(Pikes=120, Archers=85.5, Captain=60), "Replace the list")
    player.sees("Within the limit")
    player.looks("attached-list")
    player.press("Remove the list")
    player.sees("Attach the list")
