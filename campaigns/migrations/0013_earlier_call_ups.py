from django.db import migrations


def find_makers(apps, schema_editor):
    """Whoever never acted in a series that an ordinary account made was put there by it."""
    Campaign, CallUp = (apps.get_model("campaigns", name) for name in ("Campaign", "CallUp"))
    firsts = apps.get_model("campaigns", "JournalEntry").objects.filter(
        number=1, actor__is_organiser=False, actor__is_superuser=False, campaign__map_digest=""
    )
    for key, maker in list(firsts.values_list("campaign", "actor")):
        Campaign.objects.filter(pk=key).update(by_site_organiser=False)
        series = Campaign.objects.get(pk=key)
        acted = {None, *series.journal.values_list("actor", flat=True)}
        roles = {
            "player": series.players.values_list("account", flat=True),
            "organiser": series.organisers.values_list("pk", flat=True),
        }
        CallUp.objects.bulk_create(
            CallUp(account_id=account, campaign=series, role=role, by_id=maker, entry=1)
            for role, accounts in roles.items()
            for account in set(accounts) - acted
        )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0012_call_ups_and_repeats")]

    operations = [migrations.RunPython(find_makers, migrations.RunPython.noop)]
