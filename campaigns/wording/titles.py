from django.utils.translation import ngettext

from campaigns.rules.titles import Feat


def word_feat(feat: Feat) -> str:
    template = ngettext(
        "Longest winning run (%(count)s game)", "Longest winning run (%(count)s games)", feat.count
    )
    if feat.kind == "most_games":
        template = ngettext(
            "Most games (%(count)s played)", "Most games (%(count)s played)", feat.count
        )
    return template % {"count": feat.count}
