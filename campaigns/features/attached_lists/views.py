from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.features.attached_lists import service
from campaigns.features.attached_lists.selector import attachments
from campaigns.selectors.battles import Sheet, sheet
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals
from rosters.readers.builders import MAX_BYTES
from rulekit.text import MB
from web.guards.limits import FILE_BYTES, limits


@limits(most_bytes=FILE_BYTES, file_megabytes=MAX_BYTES // MB)
@campaign_page("members", ("POST",))
def attach_list(visit: Visit, number: int) -> HttpResponse:
    request, player = visit.request, visit.seat.number if visit.seat else None
    file, pasted = request.FILES.get("file"), visit.posted.get("pasted", "")
    with telling_refusals(request):
        if "remove" in visit.posted:
            service.remove_list(visit.campaign, visit.actor, number, player)
            messages.success(request, _("The list is removed."))
        elif file or pasted.strip():
            # The text comes first, since a phone gives no way to take back a refused file.
            data = file.read(MAX_BYTES + 1) if file and not pasted.strip() else pasted.encode()
            service.attach_list(visit.campaign, visit.actor, number, player, data)
            return visit.go_to("battle", number, query=visit.query() + "#attached-lists")
        else:
            messages.error(request, _("Paste your list, or choose its file."))
    # With no script to keep it, a refused paste would be lost in a redirect.
    if pasted and "remove" not in visit.posted and "X-Live" not in request.headers:
        found = sheet(visit.situation, number)
        return visit.page(
            "campaigns/attach_list.html", sheet=found, battle=found.battle, pasted=pasted
        )
    return visit.go_to("battle", number, query=visit.query())


def attached_lists_context(visit: Visit, shown: Sheet) -> Context:
    """For `campaigns/parts/attached_lists.html`."""
    if visit.campaign.is_series:
        return {}
    seat = visit.seat
    own = seat.number if seat and visit.viewer.may_see_secrets_of(seat) else None
    found = attachments(visit.situation, shown, [] if own is None else [own])
    mine = next((side for side in found if side.player == own), None)
    return {
        "attachments": [(visit.player(side.player), side) for side in found if side.attached],
        "open_attachment": mine if shown.battle.status == "open" else None,
    }
