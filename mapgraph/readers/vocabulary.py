"""The words that people's files use, in English and French, as `folded` gives them."""

import re
from functools import lru_cache
from typing import get_args

from mapgraph.native import Terrain
from mapgraph.sites import site_key
from mapgraph.standard_sites import STANDARD
from rulekit.decoding import folded
from rulekit.text import gettext_noop

NOT_TERRAINS = gettext_noop("These are not terrains, and were left out: %(names)s.")
ONE_SIDED = gettext_noop("Borders listed on one side only were made two-way: %(names)s.")


def _words(text: str) -> list[str]:
    return text.split(", ")


SITES = {
    word: site_key(key)
    for key, kind in STANDARD.items()
    for word in filter(None, (folded(key), *_words(kind.aliases)))
}
SITES_ELSEWHERE = {
    folded(seen.name): site_key(key)
    for key, kind in STANDARD.items()
    for seen in kind.elsewhere.values()
}
TERRAINS: dict[str, Terrain] = {
    **{terrain: terrain for terrain in get_args(Terrain)},
    **dict.fromkeys(_words("plains, plaine, plaines"), "plain"),
    **dict.fromkeys(_words("woods, foret, bois"), "forest"),
    **dict.fromkeys(_words("hill, colline, collines"), "hills"),
    **dict.fromkeys(_words("mountain, montagne, montagnes"), "mountains"),
    **dict.fromkeys(_words("swamp, marais"), "marsh"),
    "toundra": "tundra",
}
NOTHING = ("", "none", "no", "n a", "na", "null", "aucun", "aucune", "rien", "neant", "non")
YES = ("yes", "y", "x", "true", "1", "oui", "vrai")
# The columns that define a kind of site, each with "site" before it or "du site" after it.
KIND_HEADINGS = {
    "icon": _words("icon, icone"),
    "text": _words("text, texte"),
    "text_here": _words("text here, texte sur place"),
    "support": _words("support, soutien"),
    "supplies": _words("supplies, ravitaillement"),
    "keeps_alert": _words("keeps alert, alerte"),
    "points": ["points"],
}

_PLACES = _words("sector, secteur, region, territory, territoire, province, zone, hex, case, tile")
_PLACES += _words("state, country, pays, node, area")
_NEIGHBOURS = _words(
    "neighbours, neighbors, neighbour, neighbor, neighbouring, neighboring, adjacent, adjacents, "
    "adjacency, adjacencies, adjacent to, next to, borders, border, borders with, links, "
    "connections, connects to, connected to, touches, voisins, voisin, voisines, voisine, "
    "adjacentes, frontieres, limitrophes, liens, bordering"
)
_PLACES += [f"{place}s" for place in _PLACES] + _words("territories, countries, hexes")
HEADINGS = {
    "id": {"id", "code", "number", "no", "n", "num", "numero", "identifiant", "key", "ref"}
    | {f"{place} {word}" for place in _PLACES for word in ("id", "code", "number", "no")}
    | {f"{word} {place}" for place in _PLACES for word in ("id", "code", "numero", "n", "no")},
    "name": {"name", "nom", "label", "title", "libelle", "nom du secteur"}
    | {f"{place} name" for place in _PLACES},
    "place": set(_PLACES),
    "neighbours": set(_NEIGHBOURS)
    | {f"{place} {word}" for place in _PLACES for word in _NEIGHBOURS}
    | {
        f"{word} {place} {code}"
        for word in (*_NEIGHBOURS[:7], "bordering", "connected", "linked")
        for place in ("", *_PLACES)
        for code in ("", "id", "ids", "code", "name")
    },
    "from": {"from", "source", "de", "depuis", "depart", "origine"} | {f"{p} a" for p in _PLACES},
    "to": {"to", "target", "vers", "arrivee", "destination"} | {f"{p} b" for p in _PLACES},
    "site": set(_words("site, sites, site type, special, building, batiment, site special, lieu")),
    **{
        f"site_{field}": {
            heading for word in words for heading in (f"site {word}", f"{word} du site")
        }
        for field, words in KIND_HEADINGS.items()
    },
    "note": set(_words("note, rule, rules, special rule, special rules, regle, regle speciale")),
    "value": set(_words("value, points, vp, worth, valeur")),
    "terrain": {"terrain", "terrain type", "type de terrain"},
    "x": {"x"},
    "y": {"y"},
}
# Beside a column of sectors, these are something other than their neighbours.
NOT_NEIGHBOURS = _words(
    "owner, owned by, holder, controller, player, army, faction, team, colour, color, continent, "
    "capital, type, notes, description, proprietaire, joueur, armee, equipe, couleur, capitale"
)


@lru_cache(maxsize=1024)
def meaning(key: str) -> str | None:
    """Which of `HEADINGS` a JSON key is, be it site_type, siteType or "Site type"."""
    word = folded(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", key))
    return next((heading for heading, words in HEADINGS.items() if word in words), None)
