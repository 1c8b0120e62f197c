from importlib.metadata import version
from smtplib import SMTPAuthenticationError
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from salient.celery import app
from salient.cli import main


def test_the_version_is_salient_s_own(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["salient", "--version"])
    main()
    assert capsys.readouterr().out.strip() == version("salient")


def test_a_test_mail_is_sent_or_says_why_not(settings, mailoutbox, monkeypatch):
    settings.MAIL_ENABLED = False
    with pytest.raises(CommandError, match="EMAIL_URL"):
        call_command("sendtestemail", "ada@example.org")
    settings.MAIL_ENABLED = True
    call_command("sendtestemail", "ada@example.org")
    assert [mail.to for mail in mailoutbox] == [["ada@example.org"]]
    refusing = Mock(side_effect=SMTPAuthenticationError(535, b"Wrong password"))
    monkeypatch.setattr("django.core.mail.EmailMessage.send", refusing)
    with pytest.raises(CommandError, match="Wrong password"):
        call_command("sendtestemail", "ada@example.org")


def test_running_with_no_broker_logs_no_warning(caplog):
    with app.connection_for_write() as connection:
        assert connection.info()["transport"] == "memory"
    assert caplog.text == ""
