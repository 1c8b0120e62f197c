from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaigns.api.base import RulesEndpoint
from campaigns.features.call_ups import selector, service
from campaigns.features.call_ups.selector import CalledUp
from campaigns.models import CallUp
from campaigns.services.specs import Username
from rulekit.text import PLAIN
from web.api.endpoint import operation


class CallUpAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    campaign: Annotated[str, Meta(max_length=80, pattern=PLAIN)]
    role: CallUp.Role
    answer: Literal["accept", "decline"]


class CallUpsFrom(Struct, frozen=True):
    by: Username


class CallUpsView(RulesEndpoint):
    @operation(login=True)
    def get(self) -> list[CalledUp]:
        """The seats and organisers' roles that others gave the caller; unanswered ones first."""
        return selector.listed(self.account)

    @operation()
    def post(self, body: CallUpAnswer) -> None:
        """Accepts or declines one, at any stage of its campaign."""
        answer = service.accept if body.answer == "accept" else service.decline
        answer(self.account, body.campaign, body.role)

    @operation()
    def delete(self, query: CallUpsFrom) -> None:
        """Declines up to 200 unanswered ones that the account `by` made."""
        service.decline_all_from(self.account, query.by)
