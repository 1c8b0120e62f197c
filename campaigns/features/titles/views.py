from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns.features.titles.forms import TitleForm
from campaigns.rules.moves import GiveTitle, TakeBackTitle
from campaigns.services.play import make_move
from campaigns.views.guards import Visit, campaign_page, telling_refusals


@campaign_page("organisers", ("GET", "POST"))
def titles(visit: Visit) -> HttpResponse:
    situation, takes_back = visit.situation, "take_back" in visit.request.POST
    form = TitleForm(visit.posted, situation.names.players, visit.request.GET.get("to"))
    with telling_refusals(visit.request):
        if form.is_valid():
            kind = TakeBackTitle if takes_back else GiveTitle
            make_move(visit.campaign, visit.account, kind(**form.cleaned_data))
            done = _("The title is taken back.") if takes_back else _("The title is given.")
            messages.success(visit.request, done)
            return visit.go_to("titles")
    if takes_back:
        return visit.go_to("titles")
    given = [(player, title) for player in situation.players.values() for title in player.titles]
    return visit.page("campaigns/titles.html", form=form, given=given)
