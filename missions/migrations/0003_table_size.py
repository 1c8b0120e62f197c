from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('missions', '0002_finishable_tables'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='size',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(fields=['battle_sheet', 'size'], name='table_sizes'),
        ),
    ]
