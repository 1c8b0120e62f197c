from accounts.models import User
from tests.factories import Club


def test_a_player_downloads_their_data_and_deletes_their_account(person):
    club = Club()
    organiser = person(club.organiser)
    organiser.page.goto("/accounts/delete/")
    organiser.sees("You are the only organiser of Autumn war")
    organiser.looks("delete-account-refused")

    account = club.accounts["A"]
    player = person(account)
    player.page.goto("/accounts/")
    player.looks("account-data")
    with player.page.expect_download() as download:
        player.press("Download your data")
    assert account.username in download.value.path().read_text()
    player.press("Delete your account")
    player.looks("delete-account")
    player.fill("Type your username", account.username)
    player.press("Delete my account")
    player.sees("Your account is deleted")
    assert not User.objects.filter(pk=account.pk).exists()
