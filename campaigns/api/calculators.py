"""The calculators of lists and the strategic phase, which run the same functions as a campaign."""

from rosters.rules.calculators import CALCULATORS
from web.api.calculators import calculator_routes

urlpatterns = calculator_routes(CALCULATORS)
