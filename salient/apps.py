from django.apps import AppConfig
from django.apps import apps as registry
from django.conf import settings
from django.contrib import admin
from django.contrib.admin import apps

from rulekit.turns import share_turns


class SalientConfig(AppConfig):
    name = "salient"
    default = True

    def ready(self) -> None:
        from celery.signals import task_prerun

        from salient import celery  # noqa: F401
        from salient.backups import signals
        from salient.hosting import stored

        signals.connect()
        share_turns(settings.DATA_DIR)
        task_prerun.connect(stored.refresh)


class OrganisersAdminConfig(apps.AdminConfig):
    default = False
    default_site = "salient.admin_site.OrganisersAdminSite"

    def ready(self) -> None:
        super().ready()
        # Groups, tokens and mail addresses come with libraries, and are nothing to manage by hand.
        for label in ("auth", "account", "knox"):
            models = registry.get_app_config(label).get_models()
            admin.site.unregister([model for model in models if admin.site.is_registered(model)])
