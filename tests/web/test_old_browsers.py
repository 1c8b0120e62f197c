"""The pages work on Safari 15.0. These keep out what came later, as no test runs in it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = [*(ROOT / "static/js").glob("*.js"), *(ROOT / "templates").rglob("*.js")]
STYLES = list((ROOT / "static/css").glob("*.css"))
TOO_NEW = {
    "methods": r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|with|requestSubmit"
    r"|showModal|showPicker|(show|hide|toggle)Popover|checkVisibility|randomUUID|union"
    r"|intersection|difference|isSubsetOf|throwIfAborted|startViewTransition)\(",
    "functions": r"\b(structuredClone|reportError|requestIdleCallback|BroadcastChannel|Iterator"
    r"|(Dec|C)ompressionStream|OffscreenCanvas|cookieStore|Object\.hasOwn|(Object|Map)\.groupBy"
    r"|Array\.fromAsync|AbortSignal\.(timeout|any)|Promise\.(withResolvers|try)"
    r"|URL\.(canParse|parse)|Intl\.DurationFormat|navigator\.(locks|userActivation))\b",
    "properties": r"\.(inert|adoptedStyleSheets)\b",
    "iterator helpers": r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach)",
    "a submitter given to FormData": r"new FormData\([\w.]+,",
    "selectors, which throw": r":(has\(|focus-visible|modal|user-)",
    "syntax": r"\(\?<[=!]|\bstatic \{|^(const .* = )?await |^import .* with \{",
}


def found(pattern, paths):
    assert paths
    return [
        f"{path.name}: {match[0]}"
        for path in paths
        for match in re.finditer(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    ]


@pytest.mark.parametrize("kind", TOO_NEW)
def test_scripts_use_nothing_newer(kind):
    assert found(TOO_NEW[kind], SCRIPTS) == []


def test_pages_use_no_newer_element():
    pages = list((ROOT / "templates").rglob("*.html"))
    assert found(r"<dialog|<[a-z][^<>]* (inert|popover\w*)[ =>]|importmap", pages) == []


def test_styles_use_nothing_that_would_take_a_whole_block_with_it():
    assert found(r"@(layer|container|scope)|@media[^{]*[<>]|&", STYLES) == []


def rules():
    for path in STYLES:
        text = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        yield from re.findall(r"([^{}]+)\{([^{}]*)\}", text)


def test_a_selector_with_has_takes_no_other_down_with_it():
    for selectors, _ in rules():
        each = re.split(r",(?![^(]*\))", selectors)
        assert len({":has(" in selector for selector in each}) == 1, selectors


def test_a_new_unit_follows_an_old_one():
    for selectors, body in rules():
        for match in re.finditer(r"([\w-]+):[^;]*\d[sdl]v[hw]", body):
            assert f"{match[1]}:" in body[: match.start()], selectors
