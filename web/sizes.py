from django.utils.formats import number_format
from django.utils.translation import gettext as _

from rulekit.text import MB


def word_size(size: int) -> str:
    """In the units that forms use. Django's own filter says “20.0 MB”, and “Mio” in French."""
    if size < MB:
        return _("%(size)s kB") % {"size": size // 1024}
    if size % (1024 * MB) == 0:
        return _("%(size)s GB") % {"size": size // (1024 * MB)}
    return _("%(size)s MB") % {"size": number_format(size // MB, force_grouping=True)}
