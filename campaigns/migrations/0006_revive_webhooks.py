from django.db import migrations


def revive(apps, schema_editor):
    """Only a 404 is final, and a pause that the old API asked for may have been in milliseconds."""
    webhooks = apps.get_model("campaigns", "Webhook").objects.using(schema_editor.connection.alias)
    webhooks.filter(problem="gone", status__in=(401, 403)).update(problem="", status=None)
    webhooks.update(not_before=None)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_devices_and_mentions")]

    operations = [migrations.RunPython(revive, migrations.RunPython.noop)]
