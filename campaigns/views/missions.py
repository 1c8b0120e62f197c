from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.forms.pool import PoolForm
from campaigns.services.missions import set_pool, table_link
from campaigns.views.guards import Visit, campaign_page, one_at_a_time, telling_refusals
from web.merging import Merge


@campaign_page("organisers", ("GET", "POST"))
@one_at_a_time
def pool(visit: Visit) -> HttpResponse:
    setup = visit.situation.setup
    given = (setup.pool, visit.account, setup.options.setting)
    stored = PoolForm(None, *given)
    merge = Merge(visit.posted, stored, *stored.options.values())
    form = stored if merge.data is None else PoolForm(merge.data, *given)
    with telling_refusals(visit.request):
        if form.is_valid() and not merge.clashes:
            set_pool(visit.campaign, visit.account, form.pool())
            messages.success(visit.request, _("The pool of missions is saved."))
            return visit.go_to("desk")
    return visit.page("campaigns/missions.html", form=form, merge=merge)


@campaign_page("members", ("POST",))
def table(visit: Visit, number: int) -> HttpResponse:
    with telling_refusals(visit.request):
        player = visit.seat.number if visit.seat else None
        return redirect(table_link(visit.campaign, visit.actor, number, player))
    return visit.go_to("battle", number, query=visit.query())
