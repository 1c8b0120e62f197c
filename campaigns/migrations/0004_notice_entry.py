from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def find_entries(apps, schema_editor):
    entries = apps.get_model("campaigns", "JournalEntry").objects.filter(
        campaign=OuterRef("campaign"), at__lte=OuterRef("at")
    )
    newest = Subquery(entries.order_by("-number").values("number")[:1])
    apps.get_model("campaigns", "Notice").objects.update(entry=Coalesce(newest, 0))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_club_play")]

    operations = [
        migrations.AddField("notice", "entry", models.PositiveIntegerField(default=0)),
        migrations.RunPython(find_entries, migrations.RunPython.noop),
    ]
