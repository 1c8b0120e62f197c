from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CampaignsConfig(AppConfig):
    name = "campaigns"
    verbose_name = _("Campaigns")

    def ready(self) -> None:
        # Imported here, since models cannot be until the apps are ready.
        from atlas.known_sites import SOURCES
        from campaigns.features.own_sites.selector import kinds_of_campaigns

        SOURCES.append(kinds_of_campaigns)
