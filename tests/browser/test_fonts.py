import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="Only on Linux does Chromium use fontconfig")
def test_the_browser_draws_with_none_of_the_machines_fonts(person):
    page = person().page
    page.goto("/accounts/login/")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for selector in ("h1", "label"):
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        [font] = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert font["postScriptName"].startswith("SourceSansPro")
