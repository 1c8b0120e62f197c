from campaigns.api.base import CampaignEndpoint
from campaigns.services.previews import Correcting, CorrectionPreview, preview
from web.api.endpoint import operation


class CorrectionPreviewView(CampaignEndpoint):
    @operation()
    def post(self, body: Correcting) -> CorrectionPreview:
        """What a correction or a rewind would change. Make it with `moves/?version=`."""
        return preview(self.situation, self.viewer, body)[0]
