from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0001_initial'),
        ('missions', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='notice',
            name='unread_notices',
        ),
        migrations.AddIndex(
            model_name='challenge',
            index=models.Index(fields=['campaign', 'superseded', 'status', 'turn', 'number'], name='battles_in_play'),
        ),
        migrations.AddIndex(
            model_name='notice',
            index=models.Index(fields=['account', 'is_read', 'campaign'], name='unread_by_campaign'),
        ),
    ]
