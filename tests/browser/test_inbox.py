from accounts import account_mail
from accounts.models import User
from campaigns.models import Notice
from tests.campaigns.services.records import SCHEDULE, in_combat
from tests.factories import Club


def test_a_player_reads_a_notice_then_sets_up_mail_and_unsubscribes(person, live_server, settings):
    settings.MAIL_ENABLED = True
    club = in_combat(Club(schedule=SCHEDULE))
    club.play("A", "report", battle=1, result="attacker")
    club.play("B", "confirm", battle=1)
    reader = person(club.accounts["B"])
    reader.page.get_by_label("Inbox, 4 unread notices").click()
    reader.sees("You lost 13.")
    reader.looks("inbox")
    reader.page.get_by_role("link", name="Get these by mail").click()
    reader.fill("Email address", "b@example.org")
    reader.press("Save")
    reader.sees("Open the link in our mail to b@example.org")
    reader.looks("preferences")
    account = User.objects.get(email="b@example.org")
    reader.page.goto(live_server.url + account_mail.confirm_path(account))
    reader.looks("confirm-address")
    reader.press("Yes, this is my address")
    reader.sees("Your address is confirmed.")
    reader.page.goto(live_server.url + account_mail.unsubscribe_path(account))
    reader.looks("unsubscribe")
    reader.press("Stop the mail")
    reader.sees("You are unsubscribed")
    for name, path in (
        ("forgotten", "/accounts/forgotten/"),
        ("reset", account_mail.reset_path(account)),
    ):
        reader.page.goto(live_server.url + path)
        reader.looks(name)

    Notice.objects.filter(account=account).update(mail_failure="unreachable")
    organiser = person(club.organiser)
    organiser.page.goto(f"{live_server.url}/campaigns/{club.slug}/desk/")
    organiser.sees("The mail server could not be reached.", within="#failed-mail")
    organiser.looks("failed-mail")
