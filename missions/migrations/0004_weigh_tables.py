from django.db import migrations
from django.db.models import OuterRef, Subquery, Sum, TextField
from django.db.models.functions import Cast, Coalesce, Length

ROW = 400


def weight(*columns):
    return sum((Coalesce(Length(Cast(column, TextField())), 0) for column in columns), ROW)


def weigh_tables(apps, schema_editor):
    entries = apps.get_model("missions", "TableEntry").objects.filter(table=OuterRef("pk"))
    each = weight("values", "lines", "before", "after", "presses")
    log = entries.order_by().values("table").annotate(size=Sum(each)).values("size")
    size = weight("mission_data", "state") + Coalesce(Subquery(log), 0)
    apps.get_model("missions", "Table").objects.update(size=size)


class Migration(migrations.Migration):
    dependencies = [("missions", "0003_table_size")]

    operations = [migrations.RunPython(weigh_tables, migrations.RunPython.noop)]
