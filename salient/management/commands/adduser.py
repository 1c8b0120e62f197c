import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts.models import User
from salient import schema


class Command(BaseCommand):
    help = _("Creates an account, migrating first if that is needed.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--organiser", action="store_true", help=_("May create campaigns."))
        parser.add_argument(
            "--token",
            action="store_true",
            help=_("Ask for no password, and print an API token as the last line."),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name = User.normalize_username(options["name"])
        _check_name(name)
        schema.migrate()
        taken = CommandError(_("There is already an account called “%s”.") % name)
        # Logging in ignores case, so names must differ by more than that.
        if User.objects.filter(username__iexact=name).exists():
            raise taken
        password = None if options["token"] else self.ask_password()
        try:
            with transaction.atomic():
                account = User.objects.create_user(
                    name, password=password, is_organiser=options["organiser"]
                )
                token = AuthToken.objects.create(account)[1] if options["token"] else None
        except IntegrityError:
            raise taken from None
        self.stdout.write(_("Created the account “%s”.") % name)
        if token:
            self.stdout.write(_("Its API token, which cannot be shown again:"))
            self.stdout.write(token)

    def ask_password(self) -> str:
        """A terminal is asked until it gives a good one. A pipe gives one line."""
        while True:
            at_terminal = sys.stdin.isatty()
            try:
                password = _typed_twice() if at_terminal else sys.stdin.readline().rstrip("\r\n")
                if not password:
                    raise ValidationError(_("A password is needed, unless you use --token."))
                validate_password(password)
            except (EOFError, KeyboardInterrupt):
                raise CommandError(_("No account was created.")) from None
            except ValidationError as error:
                if not at_terminal:
                    raise CommandError(" ".join(error.messages)) from None
                self.stderr.write(" ".join(error.messages))
            else:
                return password


def _typed_twice() -> str:
    password = getpass(_("Password: "))
    if password != getpass(_("Password again: ")):
        raise ValidationError(_("The two passwords differ."))
    return password


def _check_name(name: str) -> None:
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError:
        raise CommandError(
            _("“%s” cannot be an account’s name. Use 1 to 150 letters, digits and @ . + - _") % name
        ) from None
