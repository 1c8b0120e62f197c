"""Salient's template loader must render just what Django's does."""

import re
from collections import Counter, defaultdict, namedtuple
from copy import deepcopy
from datetime import UTC, datetime
from decimal import Decimal
from types import SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine, TemplateDoesNotExist, TemplateSyntaxError
from django.test import Client
from django.utils import translation
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy

from salient.quick_templates import Parts
from tests.factories import Club

PLAIN, QUICK = "django.template.loaders.cached.Loader", "salient.quick_templates.Loader"
PIECES = {
    "row": "[{{ a }}{{ v }}{% cycle 'x' 'y' %}]",
    "base": "<{% block top %}top{% endblock %}"
    "{% if v %}{% block end %}end{% endblock %}{% endif %}>",
    "child": "{% extends 'base' %}{% block end %}{{ block.super }}{{ v }}{% endblock %}",
    "folder/near": "near",
    "tree": "{{ tree.0 }}{% for tree in tree.1 %}({% include 'tree' %}){% endfor %}",
}


class Army:
    name = "<Watch>"

    def leader(self):
        return SimpleNamespace(name="Ann & Bo")

    def disband(self):
        raise AssertionError("A template must not call this.")

    disband.alters_data = True

    @property
    def list(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        raise ZeroDivisionError


VALUES = [
    None,
    True,
    0,
    1_234_567,
    1.5,
    Decimal("1234.50"),
    "",
    "<a href='x'>\"&",
    mark_safe("<b>"),
    gettext_lazy("Map"),
    datetime(2027, 3, 17, 20, tzinfo=UTC),
    ["<", 2],
    ("<", 2),
    namedtuple("Pair", "name leader")("<", None),
    {"name": "<", "leader": {"name": 3}, "0": "text key"},
    {0: "number key"},
    Counter(name=2),
    defaultdict(list),
    Army(),
    Army,
    SimpleLazyObject(Army),
    SimpleNamespace(name=None, leader=Army),
    lambda: {"name": "called"},
]
LOOKUPS = "v v.name v.leader.name v.0 v.items v.upper v.disband v.list v.no.such missing.name"
SOURCES = [
    "{{ X }}",
    "{% autoescape off %}{{ X }}{% endautoescape %}",
    "{% if X %}yes{% elif X is None %}none{% elif not X %}no{% else %}else{% endif %}",
    "{% if v|default:X %}yes{% elif not v|default:X %}no{% else %}else{% endif %}",
    "{{ X|default:'-' }} {% with a=X %}{{ a }}{% endwith %}{% firstof X 'neither' %}",
    "{% load i18n %}{% blocktranslate with a=X %}{{ a }}{% endblocktranslate %}",
    "{% include 'row' with a=X %}{{ a }}{% include 'row' with a=X only %}",
]


def engine(loader, source, **options):
    sources = [("django.template.loaders.locmem.Loader", {"folder/page": source, **PIECES})]
    libraries = {"i18n": "django.templatetags.i18n"}
    return Engine(loaders=[(loader, sources)], libraries=libraries, **options)


def rendered(loader, source, *contexts):
    page = engine(loader, source).get_template("folder/page")
    pages = [page.render(Context(context)) for context in contexts]
    return [re.sub(r" at 0x\w+", "", page) for page in pages]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("source", SOURCES)
def test_every_kind_of_value_is_found_and_shown_as_django_would(source, language):
    every_lookup = "\n".join(source.replace("X", lookup) for lookup in LOOKUPS.split())
    with translation.override(language):
        plain, quick = (
            rendered(loader, every_lookup, *({"v": value} for value in deepcopy(VALUES)))
            for loader in (PLAIN, QUICK)
        )
    assert quick == plain


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        ("{% for a in 'pq' %}{% include 'row' %}{% cycle 1 2 %}{% endfor %}", "[p&lt;x]1[q&lt;x]2"),
        (
            "{% extends 'base' %}{% block top %}{% include 'child' %}{% endblock %}",
            "<<topend&lt;>end>",
        ),
        ("{% include './near' %}{% include name %}{% include 'ROW'|lower %}", "nearnear[&lt;x]"),
        ("{% include 'tree' %}", "1(2(3))(4)"),
        ("{% if not v %}{% include 'absent' %}{% endif %}{# note #}{{ 'a<' }}{{ 7 }}", "a<7"),
    ],
)
def test_included_templates_keep_their_own_state(source, meant):
    context = {"v": "<", "name": "folder/near", "tree": (1, [(2, [(3, [])]), (4, [])])}
    assert rendered(QUICK, source, context, context) == [meant, meant]
    assert rendered(PLAIN, source, context) == [meant]


def test_a_property_that_fails_is_not_tried_again():
    faults = [ZeroDivisionError, InterruptedError]

    class Row:
        @property
        def name(self):
            raise faults.pop(0)

    with pytest.raises(ZeroDivisionError):
        rendered(QUICK, "{{ v.name }}", {"v": Row()})


def test_a_variable_can_be_translated():
    source = "{% load i18n %}{% translate v.name %} {% translate v.name noop %}"
    with translation.override("fr"):
        for loader in (PLAIN, QUICK):
            assert rendered(loader, source, {"v": {"name": "Map"}}) == ["Carte Map"]


def test_whole_numbers_follow_the_setting_for_thousands(settings):
    settings.USE_THOUSAND_SEPARATOR = True
    assert rendered(QUICK, "{{ v }}", {"v": 1500}) == ["1,500"]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("{{ v.broken }}", ZeroDivisionError),
        ("{% if v.broken %}{% endif %}", ZeroDivisionError),
        ("{% include 'absent' %}", TemplateDoesNotExist),
        ("{{ v._secret }}", TemplateSyntaxError),
    ],
)
def test_a_fault_is_not_hidden(source, fault):
    with pytest.raises(fault):
        rendered(QUICK, source, {"v": Army()})


@pytest.mark.parametrize(
    ("options", "is_quick"),
    [({}, True), ({"debug": True}, False), ({"string_if_invalid": "?"}, False)],
)
def test_whoever_is_looking_for_a_fault_gets_djangos_own_nodes(options, is_quick):
    page = engine(QUICK, "{{ v }}", **options).get_template("folder/page")
    assert isinstance(page.nodelist, Parts) is is_quick


def test_real_pages_are_the_same_with_either_loader(db, settings, time_machine):
    club = Club(schedule={"conquest": "PT2H", "combat": "PT6H"})
    club.challenge()
    time_machine.move_to(datetime.now(UTC), tick=False)
    campaign = club.campaign.get_absolute_url()
    readers = {account: Client() for account in (club.organiser, *club.accounts.values())}
    for account, client in readers.items():
        client.force_login(account)

    def pages():
        for client in readers.values():
            for address in ("/", "/inbox/", campaign, f"{campaign}journal/"):
                page = client.get(address)
                assert page.status_code == 200
                yield re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", page.text)

    quick = list(pages())
    [templates] = deepcopy(settings.TEMPLATES)
    templates["OPTIONS"]["loaders"] = [(PLAIN, settings.TEMPLATE_SOURCES)]
    settings.TEMPLATES = [templates]
    for plain, meant in zip(pages(), quick, strict=True):
        assert plain.splitlines() == meant.splitlines()
