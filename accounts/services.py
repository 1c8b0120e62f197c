from collections.abc import Callable

from django.db import transaction
from django.http import Http404

from accounts.models import OwnerLink, User


def owner_link_is_live(token: str) -> bool:
    has_owner = User.objects.filter(is_superuser=True).exists()
    return not has_owner and OwnerLink.objects.filter(token=token).exists()


@transaction.atomic
def create_owner(token: str, create_account: Callable[[], User]) -> User:
    # Deleting the link is the claim: of two people who race, only one deletes a row.
    deleted, _ = OwnerLink.objects.filter(token=token).delete()
    if not deleted:
        raise Http404
    owner = create_account()
    owner.is_superuser = owner.is_staff = owner.is_organiser = True
    owner.save()
    return owner
