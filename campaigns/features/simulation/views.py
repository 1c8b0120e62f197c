"""“Try this set-up”, on the organiser's desk."""

from django.http import HttpResponse

from campaigns.features.simulation.forms import LEAST_PERCENT, read_simulation
from campaigns.features.simulation.selector import (
    expected_players,
    simulation_mark,
    simulation_state,
)
from campaigns.features.simulation.service import (
    discard_simulation,
    start_simulation,
)
from campaigns.features.simulation.wording import (
    percent,
    word_fairness,
    word_findings,
    word_model,
    word_strategies,
    word_teams,
)
from campaigns.rules.simulation import RUNS, Findings
from campaigns.views.guards import Context, Visit, campaign_page, telling_refusals


@campaign_page("organisers", ("GET", "POST"))
def simulation(visit: Visit) -> HttpResponse:
    visit.require_map()
    if visit.posted is None:
        mark = simulation_mark(visit.campaign)
        return visit.live_page("campaigns/simulation.html", lambda: _context(visit), mark)
    with telling_refusals(visit.request):
        if "stop" in visit.posted:
            discard_simulation(visit.campaign, visit.account)
        else:
            start_simulation(visit.campaign, visit.account, read_simulation(visit.posted))
    return visit.go_to("simulation")


def _context(visit: Visit) -> Context:
    state = simulation_state(visit.situation)
    found = state.findings
    return {
        "simulation": state,
        "runs": RUNS,
        "players": state.players or expected_players(visit.situation),
        "attendance": round(state.attendance * 100),
        "least_attendance": LEAST_PERCENT,
        "model": word_model(visit.situation.setup.options),
        "strategies": found and word_strategies(found, visit.situation.setup.options),
        # With too few seats a strategy sits some campaigns out, and its margin is wider.
        "margin_holds": found and all(row.seats >= found.runs for row in found.strategies),
        "teams": found and word_teams(found),
        "graph": found and _graph(found),
        "fairness": found and word_fairness(found),
        "findings": found and word_findings(found),
    }


def _graph(found: Findings) -> Context:
    """Lengths as SVG percentages."""
    low, high = max(found.fair_share - found.margin, 0), found.fair_share + found.margin
    longest = max(*found.wins_by_place, high) * 1.05

    def length(share: float) -> str:
        return f"{share / longest:.1%}"

    return {
        "bars": [(percent(share, 1), length(share)) for share in found.wins_by_place],
        "fair": length(found.fair_share),
        "margin_from": length(low),
        "margin_width": length(high - low),
    }
