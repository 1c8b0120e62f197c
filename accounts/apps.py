from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from allauth.account.signals import password_changed

        from accounts.push import devices, protocol

        post_migrate.connect(protocol.make_key, sender=self)
        user_logged_in.connect(devices.on_log_in)
        user_logged_out.connect(devices.on_log_out)
        password_changed.connect(devices.on_new_password)
