from django import template

from campaigns.notices import inbox, mail

register = template.Library()
register.simple_tag(inbox.unread_count, name="unread_notices")
register.simple_tag(mail.failures, name="failed_mail")
