import pytest

from mapgraph.geometry import from_shape
from mapgraph.readers import Choices, read_map
from mapgraph.remarks import MapError

SQUARE = 'width="10" height="10"'
ROW = "".join(f'<rect id="s{x}" x="{x}0" {SQUARE}/>' for x in range(3))


def read(body, prologue="", **choices):
    spaces = (
        'xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/namespaces/inkscape"'
    )
    return read_map(f"{prologue}<svg {spaces}>{body}</svg>".encode(), "", Choices(**choices))


def test_every_kind_of_shape_is_placed_through_its_transforms():
    chart = read(
        f'<defs><rect id="tile" {SQUARE}/></defs><g transform="scale(2)">'
        '<use id="a" href="#tile" x="10"><title>Ford</title></use>'
        '<g transform="translate(20)"><polygon id="b" i:label="Bay" points="0,0 10,0 10,10 0,10"/>'
        '<path id="c" transform="rotate(90)" d="m10-10h10v10h-10z"/></g>'
        '<circle id="d" cx="90" cy="5" r="5"/><path d="M0 0 9 9 0 9" fill="none"/></g>'
    ).chart
    assert [(s.id, s.name, s.centre) for s in chart.sectors] == [
        ("a", "Ford", (30, 10)),
        ("b", "Bay", (50, 10)),
        ("c", None, (50, 30)),
        ("d", None, (180, 10)),
    ]
    assert chart.borders == [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(
    ("inner", "rule", "area"),
    [
        ("h10v10h-10", "evenodd", 800),
        ("v10h10v-10", "nonzero", 800),
        ("h10v10h-10", "nonzero", 900),
    ],
)
def test_holes_follow_the_fill_rule(inner, rule, area):
    chart = read(f'<path fill-rule="{rule}" d="M0 0h30v30H0zM10 10{inner}z"/>').chart
    assert from_shape(chart.sectors[0].shape).area == area


def test_the_layer_is_guessed_even_if_hidden_and_can_be_chosen():
    dots = '<circle cx="5" cy="5" r="1"/><circle cx="25" cy="5" r="1"/>'
    body = f'<g id="dots">{dots}</g><g i:label="Land" style="display:none">{ROW}</g>'
    reading = read(body)
    assert (reading.choices.layer, reading.layers) == ("Land", [("dots", 2), ("Land", 3)])
    assert "“Land”" in str(reading.warnings[0])
    assert len(read(body, layer="DOTS").chart.sectors) == 2
    with pytest.raises(MapError, match="Layers: dots, Land"):
        read(body, layer="sea")


def test_a_background_is_not_a_sector():
    reading = read(f'<rect id="sea" width="100%" height="100%"/>{ROW}')
    assert reading.chart.borders == [("s0", "s1"), ("s1", "s2")]
    assert "background: sea" in str(reading.warnings[0])


def test_a_named_group_of_nameless_shapes_is_one_sector():
    chart = read(f'{ROW}<g id="isles"><rect y="10" {SQUARE}/><rect y="30" {SQUARE}/></g>').chart
    assert (chart.sectors[-1].id, len(chart.sectors[-1].shape)) == ("isles", 2)


def test_plain_entities_are_read_and_nested_ones_refused():
    assert (
        read(f'<rect id="&a;" {SQUARE}/>', '<!DOCTYPE svg [<!ENTITY a "x">]>').chart.sectors[0].id
        == "x"
    )
    with pytest.raises(MapError, match="entities"):
        read(ROW, '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>')


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<path id="bay" d="M0 0 L5 what"/>', "“bay”"),
        ("<g>", "line 1"),
        ("<g>" * 70 + "</g>" * 70, "64 levels"),
        ('<g id="a"><use href="#a"/></g>', "64 levels"),
        (
            "".join(f'<g id="n{n}">' + f'<use href="#n{n + 1}"/>' * 9 + "</g>" for n in range(9)),
            "100000 shapes",
        ),
        ("<text>Hello</text>", "no closed shapes"),
    ],
)
def test_a_faulty_drawing_is_refused_with_its_cause(body, cause):
    with pytest.raises(MapError, match=cause):
        read(body)
