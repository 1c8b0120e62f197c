from campaigns.api.base import CampaignEndpoint
from campaigns.rules.moves import OrganiserMove
from campaigns.services.previews import CorrectionPreview, preview
from web.api.endpoint import operation


class CorrectionPreviewView(CampaignEndpoint):
    @operation()
    def post(self, body: OrganiserMove) -> CorrectionPreview:
        """What an organiser's move would change. Make it with `moves/?version=`."""
        return preview(self.situation, self.viewer, body)[0]
