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


CURVE = 'd="M1 1c9 0 15 3 25 8"'


@pytest.mark.parametrize(
    "clutter",
    [
        f'<style>.a,.b{{fill:none;stroke:#000}}</style><path class="b" {CURVE}/>',
        f"<style>/* x{{}} */ path {{ fill: none !important }}</style><path {CURVE}/>",
        f'<style>.a{{fill:red}}.b{{fill:none}}</style><path class="b a" fill="red" {CURVE}/>',
        f'<style>#old{{display:none}}</style><rect id="old" y="10" {SQUARE}/>',
        "<style>@media print{rect{display:none}}</style>",
        "".join(f'<path fill="none" d="M{x}0 0v10h10v-10z"/>' for x in range(3)),
        '<circle cx="5" cy="5" r="1"/><circle id="circle12" cx="25" cy="5" r="1"/>',
    ],
)
def test_rivers_outlines_and_towns_are_not_sectors(clutter):
    assert read(ROW + clutter).chart == read(ROW).chart


def test_a_mark_is_left_out_with_a_warning_unless_it_has_a_name():
    reading = read(f'{ROW}<circle cx="5" cy="5" r="1"/><circle id="city" cx="25" cy="5" r="1"/>')
    assert [sector.id for sector in reading.chart.sectors] == ["s0", "s1", "s2", "city"]
    assert list(map(str, reading.warnings)) == ["Left out as marks drawn on a sector: 4."]


@pytest.mark.parametrize(
    ("written", "meant"),
    [("_x31_2", "12"), ("_x31_", "1"), ("Bay_1_", "Bay"), (f"Bay_{1:032}_", "Bay"), ("a_1", "a_1")],
)
def test_illustrators_ids_are_read_as_they_were_typed(written, meant):
    assert read(f'<rect id="{written}" {SQUARE}/>').chart.sectors[0].id == meant


def test_a_name_can_come_from_affinity_or_from_a_shapes_own_layer():
    body = (
        f'<g i:groupmode="layer" i:label="Bay"><rect {SQUARE}/></g>'
        f'<rect xmlns:s="http://www.serif.com/" s:id="Old Town" x="10" {SQUARE}/>'
    )
    assert [s.name for s in read(body, layer="*").chart.sectors] == ["Bay", "Old Town"]


def test_a_drawing_that_is_one_path_gives_a_sector_for_each_part():
    reading = read('<path d="M0 0h99v99h-99zM100 0h99v99h-99z"/>')
    assert reading.chart.borders == [("1", "2")]
    assert "split" in str(reading.warnings[0])


def test_a_saved_web_page_is_called_one():
    with pytest.raises(MapError, match="HTML, but not an SVG"):
        read_map(b"<!DOCTYPE html><html><p>Not found<br></html>")
