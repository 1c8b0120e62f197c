import pytest

from missions.catalogue import catalogue
from missions.models import OwnMission
from missions.rules.mission import Objective
from missions.selectors.catalogue import find_mission, missions_for
from tests.campaigns.api.callers import Caller
from tests.factories import account
from tests.visitors import html, visitor, words

pytestmark = pytest.mark.django_db
NEW = "/own-missions/new/"
FORM = {
    "name": "The <b>bridge</b>",
    "victory": "Cross it. <i>Now</i>",
    "special_rules": ["city-fight"],
    "turns": 4,
    "name_3": "Crossed",
    "points_3": 2,
}


@pytest.fixture
def organiser():
    return account(is_organiser=True)


def written(organiser):
    visitor(organiser).post(NEW, FORM)
    return OwnMission.objects.get().slug


def test_a_written_mission_is_read_by_link_as_text_and_listed_only_for_its_author(organiser):
    slug = written(organiser)
    page = visitor().get(f"/missions/{slug}/")
    assert "Cross it. <i>Now</i>" in words(page)
    assert "City fight" in words(page)
    assert "<b>" not in html(page)
    assert find_mission(slug).objectives == (Objective("Crossed", 2),)
    assert missions_for(organiser)[-1].slug == slug
    assert slug not in html(visitor(account(is_organiser=True)).get("/missions/"))


def test_a_form_sent_twice_makes_one_mission(organiser):
    assert written(organiser) == written(organiser)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"points_3": ""}, "Give its points."),
        ({"name_3": " "}, "Name this objective"),
        ({"limit_3": 0}, "greater than or equal to 1"),
        ({"name": ""}, "required"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(organiser, change, message):
    page = words(visitor(organiser).post(NEW, FORM | change))
    assert message in page
    assert "Cross it." in page
    assert not OwnMission.objects.exists()


@pytest.mark.parametrize("slug", [m.slug for m in catalogue().values() if m.game == "campaign"])
def test_a_copy_of_a_campaign_mission_keeps_all_of_it(organiser, slug):
    client = visitor(organiser)
    form = client.get(f"{NEW}?copy={slug}").context["form"]
    client.post(NEW, {field.name: field.value() or "" for field in form if field.value()})
    copy, original = OwnMission.objects.get().mission(), catalogue()[slug]
    for part in ("sections", "objectives", "turns", "diagram"):
        assert getattr(copy, part) == getattr(original, part)


def test_an_edit_keeps_the_address(organiser):
    slug = written(organiser)
    visitor(organiser).post(f"/own-missions/{slug}/", FORM | {"name": "The ford"})
    assert find_mission(slug).name == "The ford"


def test_a_removed_mission_is_only_hidden_and_can_be_put_back(organiser):
    slug = written(organiser)
    visitor(organiser).post(f"/own-missions/{slug}/remove/")
    assert find_mission(slug) not in missions_for(organiser)
    visitor(organiser).post(f"/own-missions/{slug}/restore/")
    assert find_mission(slug) in missions_for(organiser)


def test_the_api_writes_rewrites_and_removes_a_mission(organiser):
    api = Caller(organiser)
    slug = api.do("POST", "own-missions/", {"name": "Raid"}, status=201)["slug"]
    draft = {"name": "Raid", "objectives": [{"name": "Loot", "points": 1, "limit": 3}]}
    api.do("PUT", f"own-missions/{slug}/", draft)
    api.do("DELETE", f"own-missions/{slug}/", status=204)
    assert api.read("own-missions/")[0]["hidden"]
    assert Caller().read(f"missions/{slug}/")["objectives"] == draft["objectives"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"special_rules": ["fog"]}, "unknown_special_rule"),
        ({"diagram": "nothing"}, "unknown_diagram"),
        ({"turns": 0}, "invalid"),
    ],
)
def test_the_api_refuses_a_bad_draft(organiser, change, code):
    assert Caller(organiser).refused("POST", "own-missions/", {"name": "A"} | change) == (400, code)
    assert not OwnMission.objects.exists()
