from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from salient.management.commands import adduser
from tests.factories import PASSWORD, account

pytestmark = pytest.mark.django_db


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _already_migrated(monkeypatch):
    monkeypatch.setattr(adduser.schema, "migrate", lambda: None)


def run(*arguments):
    output = StringIO()
    call_command("adduser", *arguments, stdout=output, stderr=output)
    return output.getvalue()


def test_the_token_on_the_last_line_opens_the_api(client):
    token = run("ann", "--token").splitlines()[-1]

    assert client.get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).status_code == 200
    ann = User.objects.get()
    assert not ann.has_usable_password()
    assert not ann.may_organise
    assert ann.auth_token_set.get().expiry is None


def test_an_organiser_may_create_campaigns_but_does_not_own_the_site():
    run("ann", "--organiser", "--token")

    ann = User.objects.get()
    assert ann.may_organise
    assert not ann.is_superuser


def test_a_terminal_is_asked_until_it_gives_a_good_password_twice(monkeypatch):
    typed = iter([PASSWORD, "a slip", "short", "short", PASSWORD, PASSWORD])
    monkeypatch.setattr("sys.stdin", Terminal())
    monkeypatch.setattr(adduser, "getpass", lambda prompt: next(typed))

    output = run("ann")

    assert "differ" in output
    assert "too short" in output
    assert User.objects.get().check_password(PASSWORD)


def test_a_script_can_pipe_the_password_in(monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO(f"{PASSWORD}\n"))

    run("ann")

    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(("piped", "reason"), [("", "password is needed"), ("x\n", "too short")])
def test_no_account_is_made_without_a_good_password(monkeypatch, piped, reason):
    monkeypatch.setattr("sys.stdin", StringIO(piped))

    with pytest.raises(CommandError, match=reason):
        run("ann")
    assert not User.objects.exists()


def test_a_name_is_taken_whatever_its_case():
    account("Ann")

    with pytest.raises(CommandError, match="already an account called “ann”"):
        run("ann", "--token")


@pytest.mark.parametrize("name", ["", "two words", "a/b", "x" * 151])
def test_a_name_that_cannot_be_used_is_refused_with_the_rule(name):
    with pytest.raises(CommandError, match="letters, digits"):
        run(name, "--token")
