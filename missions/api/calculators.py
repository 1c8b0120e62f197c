"""The missions' calculators, which run the same functions as their trackers."""

from missions.rules.adlg import calculators as adlg
from missions.rules.dystopian import calculators as dystopian
from missions.rules.rally import calculators as rally
from web.api.calculators import Calculator, calculator_routes

CALCULATORS: dict[str, Calculator] = {
    **adlg.CALCULATORS,
    **dystopian.CALCULATORS,
    **rally.CALCULATORS,
}

urlpatterns = calculator_routes(CALCULATORS)
