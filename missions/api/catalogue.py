"""The catalogue, and organisers' own missions."""

from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.response import Response

from accounts.endpoint import AccountEndpoint
from accounts.models import User
from missions.catalogue import catalogue
from missions.models.own import OwnMission
from missions.rules.mission import Game, Mission, Section
from missions.rules.tracker import BadEntry
from missions.selectors.catalogue import find_mission, own_mission
from missions.services import own
from missions.wording import mission_name, worded, worded_rules
from missions.writing import Draft
from web.api.endpoint import operation
from web.problems import Problem
from web.words import word


class ListedMission(Struct, frozen=True):
    slug: str
    name: str
    game: Game


class WrittenMission(Struct, frozen=True):
    slug: str
    hidden: bool
    draft: Draft


class MissionsView(AccountEndpoint):
    @operation()
    def get(self) -> list[ListedMission]:
        """The missions that come with Salient."""
        return [ListedMission(m.slug, mission_name(m), m.game) for m in catalogue().values()]


class MissionView(AccountEndpoint):
    @operation()
    def get(self, slug: str) -> Mission:
        """A brief, from the catalogue or an organiser's own. Its texts are Markdown."""
        return worded(find_mission(slug))


class SpecialRulesView(AccountEndpoint):
    @operation()
    def get(self) -> dict[str, Section]:
        """The special rules that any mission may add, by slug."""
        return worded_rules()


class AuthorEndpoint(AccountEndpoint):
    @property
    def organiser(self) -> User:
        if not self.account.may_organise:
            raise Problem(403, "may_not_create", _("Only organisers can write missions."))
        return self.account

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, BadEntry):
            exc = Problem(400, exc.code, word(exc.rule))
        return super().handle_exception(exc)


class OwnMissionsView(AuthorEndpoint):
    @operation(login=True)
    def get(self) -> list[WrittenMission]:
        """The caller's own missions, with those removed."""
        return [_written(row) for row in self.organiser.own_missions.all()]

    @operation(status=201)
    def post(self, body: Draft) -> WrittenMission:
        """Writes a mission. Anyone who has its slug may read it."""
        return _written(own.write(self.organiser, body))


class OwnMissionView(AuthorEndpoint):
    @operation(login=True)
    def get(self, slug: str) -> WrittenMission:
        """The mission as its author wrote it."""
        return _written(own_mission(self.account, slug))

    @operation()
    def put(self, slug: str, body: Draft) -> WrittenMission:
        """Rewrites it. A game that has begun keeps its objectives and turns."""
        row = own_mission(self.account, slug)
        own.rewrite(row, body)
        return _written(row)

    @operation()
    def delete(self, slug: str) -> None:
        """Hides it from its author's lists. It can still be read and played."""
        own.set_hidden(own_mission(self.account, slug), True)


class RestoreMissionView(AuthorEndpoint):
    @operation()
    def post(self, slug: str) -> None:
        """Puts a removed mission back."""
        own.set_hidden(own_mission(self.account, slug), False)


def _written(row: OwnMission) -> WrittenMission:
    return WrittenMission(row.slug, row.hidden, row.draft())
