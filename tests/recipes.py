"""The manual's own commands, so that what is tested is what is printed."""

import re

from tests.processes import ROOT


def recipes(page, heading):
    """The shell blocks under a heading."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    section = re.search(rf"^##+ {heading}\n(.*?)^## ", text, re.MULTILINE | re.DOTALL)[1]
    return re.findall(r"^```sh\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
