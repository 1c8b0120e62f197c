"""The offer to replace the invitation, on each form that sends somebody away."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.utils.translation import gettext as _

from campaigns.views.guards import Visit


@contextmanager
def replacing_invitation(visit: Visit) -> Iterator[bool]:
    """Gives the answer to `parts/new_invitation.html`, and says so once it is carried out."""
    wanted = "new_invitation" in visit.posted
    yield wanted
    if wanted:
        messages.success(
            visit.request, _("The invitation is replaced. The old link no longer works.")
        )
