import pytest
from django.template import engines
from django.utils import translation
from django.utils.safestring import mark_safe

from accounts.models import User


def template(source):
    return engines["django"].from_string(source)


def rendered(source, **context):
    return template(source).render(context)


@pytest.mark.parametrize("use", ["{{ b }}", "{% if a == b %}{% endif %}", "{{ b.c|default:1 }}"])
def test_a_value_that_was_not_given_is_an_error_in_tests(use):
    with pytest.raises(NameError, match=r"not given \['b'\]"):
        rendered("{% cached_fragment a %}" + use + "{% endcached_fragment %}", a=1, b=2)


def test_a_fragment_sees_only_what_it_is_given(settings):
    settings.STRICT_FRAGMENTS = False
    source = (
        "{% cached_fragment a c=b.upper %}{{ a }}{{ b }}{{ c }}{{ secret }}{% endcached_fragment %}"
    )
    assert rendered(source, a="<", b="b", secret="s") == "&lt;B"


def test_a_fragment_follows_its_values_and_the_language():
    part = template('{% cached_fragment a %}{{ a }} {% translate "Map" %}{% endcached_fragment %}')
    assert [part.render({"a": a}) for a in (1, True, 2, 1)] == [
        "1 Map",
        "True Map",
        "2 Map",
        "1 Map",
    ]
    with translation.override("fr"):
        assert part.render({"a": 1}) == "1 Carte"


def test_text_is_not_taken_for_the_same_markup_cached_before():
    part = template("{% cached_fragment a %}{{ a }}{% endcached_fragment %}")
    assert [part.render({"a": a}) for a in (mark_safe("<b>"), "<b>")] == ["<b>", "&lt;b&gt;"]


def test_a_loop_draws_each_row_once():
    drawn = []

    class Row:
        def __str__(self):
            drawn.append(self)
            return "r"

    old, new = Row(), Row()
    part = template("{% cached_fragment a for r in rows %}{{ a }}{{ r }}{% endcached_fragment %}")
    assert part.render({"a": "-", "rows": [old]}) == "-r"
    assert part.render({"a": "-", "rows": [new, old]}) == "-r-r"
    assert drawn == [old, new]


def test_a_fragment_follows_a_list_that_changes():
    part, names = (
        template("{% cached_fragment names %}{{ names|join:'' }}{% endcached_fragment %}"),
        ["a"],
    )
    assert part.render({"names": names}) == "a"
    names.append("b")
    assert part.render({"names": names}) == "ab"


def test_a_model_cannot_be_a_fragments_value():
    with pytest.raises(TypeError, match="give its values"):
        rendered("{% cached_fragment pair %}{% endcached_fragment %}", pair=(1, User(pk=1)))
