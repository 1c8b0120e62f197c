from campaigns.api.base import CampaignEndpoint
from campaigns.features.simulation.selector import SimulationState, simulation_state
from campaigns.features.simulation.service import (
    NewSimulation,
    discard_simulation,
    start_simulation,
)
from web.api.endpoint import operation


class SimulationView(CampaignEndpoint):
    needs_map = True

    @operation(login=True)
    def get(self) -> SimulationState:
        """For organisers: the latest simulation's progress and, once it is done, its findings."""
        self.require_organiser()
        return simulation_state(self.situation)

    @operation(status=202)
    def post(self, body: NewSimulation) -> SimulationState:
        """Has bots play this set-up in the background. Refused while they already are."""
        start_simulation(self.campaign, self.account, body)
        return simulation_state(self.situation)

    @operation()
    def delete(self) -> None:
        """Stops the simulation, and forgets it."""
        discard_simulation(self.campaign, self.account)
