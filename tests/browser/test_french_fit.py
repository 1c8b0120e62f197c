"""French runs longer than English, and has to fit the same phone."""

import pytest

from tests.factories import POSITION, Club
from tests.rosters.armies import Series

NAMES = ("Les Écorcheurs", "Ordre d’Émeraude", "Adeptus Mechanicus")
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest(".unseen, .skip, svg")) continue;
    for (const word of text.data.matchAll(/[\\p{L}’]{2,}/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def in_french(person, account):
    reader = person(account)
    account.language = "fr"
    account.save(update_fields=["language"])
    return reader.page


def test_no_word_is_cut_in_two_on_a_phone(person):
    club = Club(dict(zip(NAMES, POSITION.values(), strict=True)))
    series = Series(frozen=False)
    for account, slug, paths in (
        (club.accounts[NAMES[0]], club.slug, ("", "chronicle/", "players/1/presence/")),
        (series.accounts["A"], series.slug, ("", "list/")),
    ):
        page = in_french(person, account)
        for path in paths:
            assert page.goto(f"/campaigns/{slug}/{path}").ok
            assert page.evaluate(BROKEN_WORDS) == [], path


@pytest.mark.parametrize(("kind", "organises", "tabs"), [(Club, False, 5), (Series, True, 7)])
def test_a_players_tabs_share_one_row(person, kind, organises, tabs):
    club = kind()
    if organises:
        club.campaign.organisers.add(club.accounts["A"])
    page = in_french(person, club.accounts["A"])
    page.goto(f"/campaigns/{club.slug}/")
    tops = page.locator(".tabs a").evaluate_all("tabs => tabs.map((tab) => tab.offsetTop)")
    assert tops == [tops[0]] * tabs
