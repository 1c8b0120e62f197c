from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.services.news import LONGEST_NEWS
from web.forms import TextField


class NewsForm(forms.Form):
    text = TextField(label=_("Your news"), rows=5, max_length=LONGEST_NEWS)
