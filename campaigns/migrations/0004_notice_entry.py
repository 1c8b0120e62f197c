from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def find_entries(apps, schema_editor):
    entries = apps.get_model("campaigns", "JournalEntry").objects.filter(
        campaign=OuterRef("campaign"), at__lte=OuterRef("at")
    )
    newest = Subquery(entries.order_by("-number").values("number")[:1])
    apps.get_model("campaigns", "Notice").objects.update(entry=Coalesce(newest, 0))


def count_sectors_at_the_turns_end(apps, schema_editor):
    """A turn's outcome used to count what its reader annexed as the next turn opened."""
    entries = apps.get_model("campaigns", "JournalEntry").objects
    notices = apps.get_model("campaigns", "Notice").objects
    for notice in notices.filter(facts__0__type="turn_outcome"):
        entry = entries.filter(campaign=notice.campaign_id, number=notice.entry).first()
        taken = set()
        for event in entry.events if entry else ():
            if event["type"] == "turn_ended":
                taken = set()
            elif event.get("player") == notice.player:
                if event["type"] == "deployed":
                    taken.update(event["sectors"])
                elif event.get("granted") or event.get("reserved") is False:
                    taken.add(event["sector"])
        for fact in notice.facts:
            if taken and fact["type"] == "turn_outcome" and fact["sectors"] is not None:
                fact["sectors"] = max(fact["sectors"] - len(taken), 0)
                notice.save(update_fields=["facts"])


def keep_lists_before_their_drafts(apps, schema_editor):
    """The next entry would have taken these in. A list that a rewind thawed needs them."""
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        entry = campaign.journal.order_by("-number").first()
        for key, values in campaign.secret_restore.get("rosters", {}).items() if entry else ():
            rosters = entry.restore.setdefault("rosters", {})
            rosters[key] = values | rosters.get(key, {})
            entry.save(update_fields=["restore"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_club_play")]

    operations = [
        migrations.AddField("notice", "entry", models.PositiveIntegerField(default=0)),
        migrations.AddField("notice", "is_parting", models.BooleanField(default=False)),
        migrations.RunPython(find_entries, migrations.RunPython.noop),
        migrations.RunPython(count_sectors_at_the_turns_end, migrations.RunPython.noop),
        migrations.RunPython(keep_lists_before_their_drafts, migrations.RunPython.noop),
    ]
