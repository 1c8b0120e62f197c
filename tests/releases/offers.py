"""What this version offers to programs. `salient shell` runs `describe`, which prints it."""

import ast
import json
from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

ROOT = Path(__file__).parent.parent.parent
PUBLIC = ("mapgraph/**", "rulekit/**", "*/rules/**", "*/models")


def commands():
    """Each of our commands, with its flags and, in order, its other arguments."""
    ours = {app.name for app in apps.get_app_configs() if Path(app.path).parent == ROOT}
    found = {}
    for name, app in sorted(get_commands().items()):
        if app in ours:
            actions = load_command_class(app, name).create_parser("salient", name)._actions
            found[name] = {
                "flags": sorted(flag for action in actions for flag in action.option_strings),
                "arguments": [action.dest for action in actions if not action.option_strings],
            }
    return found


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def tasks():
    app = import_module("salient.celery").app
    app.loader.import_default_modules()
    return sorted(name for name in app.tasks if not name.startswith("celery."))


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.ClassDef):
            yield node.name
            yield from (f"{node.name}.{member}" for member in _defined(node.body))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))


def names():
    """By module, the public names that it defines, with the members of its classes."""
    files = [*ROOT.glob("*/models.py"), *(f for p in PUBLIC for f in ROOT.glob(f"{p}/*.py"))]
    return {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): [
            name
            for name in _defined(ast.parse(file.read_text("utf-8")).body)
            if not any(part.startswith("_") or part == "Meta" for part in name.split("."))
        ]
        for file in sorted(files)
        if "tests" not in file.relative_to(ROOT).parts
    }


def schema():
    return SchemaGenerator().get_schema(public=True)


def describe():
    offered = {"commands": commands(), "routes": sorted(set(routes())), "tasks": tasks()}
    print(json.dumps({"openapi": schema(), "offers": {**offered, "names": names()}}))
