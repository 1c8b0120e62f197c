from django.contrib.admin import apps


class OrganisersAdminConfig(apps.AdminConfig):
    default = False
    default_site = "salient.admin_site.OrganisersAdminSite"
