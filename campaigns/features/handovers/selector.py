"""The hand-over links that still work."""

from django.db.models import F, Q, QuerySet
from django.http import Http404

from campaigns.models import Handover, Player


def _standing() -> QuerySet[Handover]:
    entitled = Q(made_by=F("player__account")) | Q(made_by=F("player__campaign__organisers"))
    return Handover.objects.filter(entitled, made_by__is_active=True)


def handover_of(player: Player) -> Handover | None:
    return _standing().filter(player=player).first()


def find_handover(token: str) -> Handover:
    handover = _standing().select_related("player__campaign").filter(token=token).first()
    if handover is None:
        raise Http404
    return handover
