"""What a release offered to programs, every later version still does."""

import json
from copy import deepcopy
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from tests.releases import offers

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/offers.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
todays_schema = cache(offers.schema)


def offered(release, kind):
    return json.loads((release / "offers.json").read_text())[kind]


def released_schema(release):
    return json.loads((release / "openapi.json").read_text())


def test_a_release_is_kept():
    assert RELEASES


@each_release
def test_every_command_keeps_its_flags_and_arguments(release):
    today = offers.commands()
    for name, was in offered(release, "commands").items():
        assert set(was["flags"]) <= set(today[name]["flags"]), name
        assert today[name]["arguments"][: len(was["arguments"])] == was["arguments"], name


@each_release
def test_every_route_and_task_is_still_there(release):
    assert set(offered(release, "routes")) - set(offers.routes()) == set()
    assert set(offered(release, "tasks")) - set(offers.tasks()) == set()


def has(module, name):
    found = import_module(module)
    *path, last = name.split(".")
    for step in path:
        found = getattr(found, step, None)
    declared = {*getattr(found, "__annotations__", ()), *getattr(found, "__struct_fields__", ())}
    return last in {*dir(found), *declared}


@each_release
def test_every_public_name_is_still_imported_from_where_it_was(release):
    names = offered(release, "names")
    assert [(m, name) for m in names for name in names[m] if not has(m, name)] == []


class Comparison:
    """Lists what one OpenAPI document offers and a later one does not."""

    def __init__(self, old, new):
        self.old, self.new, self.compared = old, new, {}

    def losses(self):
        for name in self.old["components"]["schemas"].keys() - self.new["components"]["schemas"]:
            yield f"the type {name}"
        for path, methods in self.old["paths"].items():
            for method, was in methods.items():
                now = self.new["paths"].get(path, {}).get(method)
                lost = self.of_operation(was, now) if now else ["the route"]
                yield from (f"{method} {path}: {what}" for what in lost)

    def of_operation(self, was, now):
        if was["operationId"] != now["operationId"]:
            yield "its id"
        before, after = ({p["name"]: p for p in o.get("parameters", [])} for o in (was, now))
        for name, parameter in after.items():
            if parameter.get("required") and not before.get(name, {}).get("required"):
                yield f"{name} is now required"
        for name, parameter in before.items():
            kept = after.get(name)
            yield from self.of_type(parameter["schema"], kept["schema"], True) if kept else [name]
        bodies = [(was.get("requestBody", {}), now.get("requestBody", {}), True)]
        bodies += [(r, now["responses"].get(s), False) for s, r in was["responses"].items()]
        for old, new, is_sent in bodies:
            if new is None:
                yield "a status"
                continue
            for media, content in old.get("content", {}).items():
                kept = new.get("content", {}).get(media)
                yield from (
                    self.of_type(content["schema"], kept["schema"], is_sent) if kept else [media]
                )

    def of_type(self, old, new, is_sent):
        key = (id(old), id(new), is_sent)
        if key not in self.compared:
            # A type may hold itself.
            self.compared[key] = []
            self.compared[key] = [
                loss
                for one in alternatives(old, self.old)
                for loss in min(
                    (list(self.of_member(one, n, is_sent)) for n in alternatives(new, self.new)),
                    key=len,
                )
            ]
        return self.compared[key]

    def of_member(self, old, new, is_sent):
        if new.get("type", old.get("type")) != old.get("type", new.get("type")):
            yield f"the type {old['type']}"
            return
        if "enum" in new:
            yield from (f"the value {v}" for v in old.get("enum", ["any"]) if v not in new["enum"])
        before, after = set(old.get("required", ())), set(new.get("required", ()))
        yield from (
            f"whether {n} is required" for n in (after - before if is_sent else before - after)
        )
        for name, field in old.get("properties", {}).items():
            kept = new.get("properties", {}).get(name)
            yield from [name] if kept is None else self.of_type(field, kept, is_sent)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict) and isinstance(new.get(part), dict):
                yield from self.of_type(old[part], new[part], is_sent)


def alternatives(node, document):
    if "$ref" in node:
        return alternatives(
            document["components"]["schemas"][node["$ref"].split("/")[-1]], document
        )
    members = node.get("anyOf") or node.get("oneOf")
    return [one for m in members for one in alternatives(m, document)] if members else [node]


@each_release
def test_the_api_offers_all_that_it_did(release):
    assert list(Comparison(released_schema(release), todays_schema()).losses()) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda api, types: api["paths"].pop("/api/v1/me/"),
        lambda api, types: types["PlayerState"]["properties"].pop("alert"),
        lambda api, types: types["Report"]["required"].append("story"),
        lambda api, types: types["Phase"]["enum"].remove("combat"),
        lambda api, types: types["Annex"]["properties"]["type"].update(enum=["take"]),
    ],
)
def test_the_comparison_sees_what_is_taken_away(damage):
    whole = released_schema(RELEASES[0])
    less = deepcopy(whole)
    damage(less, less["components"]["schemas"])
    assert list(Comparison(whole, less).losses())
