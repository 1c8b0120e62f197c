import re

from atlas.forms import PICTURES
from tests.processes import ROOT

FILTER = re.compile(r"""accept="([^"]*)"|"accept": f?"?([^,}]*)""")


def test_only_a_picker_of_pictures_has_a_filter_since_ios_greys_out_what_it_does_not_know():
    sources = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("[!.]*/forms*.py")]
    sources += ROOT.glob("[!.]*/forms/*.py")
    found = {"".join(one) for file in sources for one in FILTER.findall(file.read_text("utf-8"))}

    filters = found - {"{{ pictures }}", "PICTURES"} | {PICTURES}

    assert {kind for one in filters for kind in one.split(",")} == {
        "image/jpeg",
        "image/png",
        "image/webp",
    }
