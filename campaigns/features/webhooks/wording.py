import re

from django.utils.translation import gettext_lazy as _

from campaigns.models import Webhook

PROBLEMS = {
    "gone": _(
        "Discord no longer accepts this webhook (status %(status)s), so posting has stopped. "
        "Make a new webhook and save its address."
    ),
    "forbidden": _(
        "Discord does not allow this post for now (status %(status)s). "
        "Check that the channel or thread is not locked, and that the address is whole."
    ),
    "rejected": _("Discord did not take a post (status %(status)s)."),
    "certificate": _(
        "This site could not verify Discord’s certificate. Its operator should check the "
        "server’s clock and root certificates, and its log says more."
    ),
    "host": _("This site’s operator no longer allows the webhook’s host."),
    "rate_limit": _("Discord asked for a pause between posts."),
    "redirect": _(
        "The address answered with a redirect (status %(status)s), which is not followed."
    ),
    "refused": _(
        "Discord refused the post (status %(status)s). "
        "In a forum channel, the address must end with ?thread_id= and a thread’s number."
    ),
    "server": _("Discord had a fault (status %(status)s)."),
    "unreachable": _("Discord could not be reached."),
    "fault": _("This site could not prepare the post. Its operator’s log says why."),
}
# The colon and the slash make links and emoji; a full stop after a first number makes a list.
MARKS = re.compile(r"[\\*_~`|<>#\[\]:/@+-]|(?<=\d)\.(?= )")


def word_problem(webhook: Webhook) -> str:
    return str(PROBLEMS.get(webhook.problem, "")) % {"status": webhook.status}


def escaped(text: str) -> str:
    """One line that Discord's Markdown shows as it is."""
    return MARKS.sub(r"\\\g<0>", " ".join(text.split()))
