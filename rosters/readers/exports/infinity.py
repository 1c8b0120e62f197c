"""Infinity Army: `NAME (skills) weapons. (SWC | points)` lines, in combat groups."""

import binascii
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby, takewhile
from urllib.parse import unquote

from rosters.readers.exports.pasted import AMOUNT, POINTS, Export, Pasted, Priced, amount
from rosters.readers.lines import Line, Sheet, read_trait
from rulekit.words import Words, say

_SWC = r"\d{1,2}(?:[.,]\d)?"
_COSTS = re.compile(rf"\( ?([-+–]?) ?({_SWC})? ?\| ?(\d{{1,4}}) ?\)")
_TOTALS = re.compile(rf"\W*({_SWC}) ?(?:SWC|CAP|UWK) ?\| ?({AMOUNT}) ?{POINTS}", re.IGNORECASE)
_GROUP = re.compile(r"(?i)\W*(combat )?(group|groupe|grupo|gruppe) ?\d")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
# Names are in capitals, and so are these first words of weapons.
_WEAPON = re.compile(r"MULTI|AP|DA|EXP|PARA|CCW?|HMG|SMG|HRMC|E/M\S*|K1|T2|Mk12|AP\+\w+|[/+.]")


@dataclass(frozen=True)
class _Trooper:
    name: str
    loadout: str
    points: int
    swc: Decimal
    # "+" gives SWC instead of costing it, and "-" marks a part of the trooper above.
    sign: str
    indent: int


def recognises(lines: list[Pasted]) -> bool:
    return any(_COSTS.search(line.text) for line in lines)


def is_army_code(text: str) -> bool:
    """Base64, alone or ending a link, that starts with a number and a faction's name."""
    code = re.fullmatch(r"(?:\S*/army/\w+/)?([\w+/]{24,})=*", unquote(text.strip()), re.ASCII)
    start = binascii.a2b_base64(code[1][:24].replace("_", "/")) if code else b""
    return bool(re.match(rb"(?s).{1,2}[\x03-\x3f][a-z][a-z\d-]{2}", start))


def read(lines: list[Pasted]) -> Export:
    stated = [found for line in lines if (found := _TOTALS.match(line.text))]
    total = sum((amount(found[2]) for found in stated), Decimal()) if stated else None
    troopers = _without_parts([each for each in map(_trooper, lines) if each], total)
    notes: list[Words] = []
    swc = sum(each.swc for each in troopers if each.sign != "+")
    bonus = sum(each.swc for each in troopers if each.sign == "+")
    if stated and (own := sum(amount(found[1]) for found in stated)) not in (swc, swc - bonus):
        notes.append(
            say(
                "The list’s total is %(total)s SWC, but its models come to %(models)s.",
                total=f"{float(own):g}",
                models=f"{float(swc):g}",
            )
        )
    units = [Priced(each.name, Decimal(each.points)) for each in troopers]
    return Export(_title(lines), total, units, Sheet(_profiles(troopers), notes))


def _title(lines: list[Pasted]) -> str:
    """The line above the rule."""
    above = takewhile(lambda line: not (_GROUP.match(line.text) or _COSTS.search(line.text)), lines)
    names = [line.text.strip("─ ") for line in above if re.search(r"[^\W_]", line.text)]
    return names[-1] if names else ""


def _trooper(line: Pasted) -> _Trooper | None:
    if not (costs := _COSTS.search(line.text)):
        return None
    text = re.sub(r"^[\W_]+", "", line.text[: costs.start()]).strip()
    words = re.split(r"[(/,]", text)[0].split()
    capitals = list(takewhile(_is_in_capitals, words))
    # A name may start with a weapon's word or with a number, but does not end with a count.
    name = capitals[:1] + list(takewhile(lambda word: not _WEAPON.fullmatch(word), capitals[1:]))
    if len(name) > 1 and name[-1] in ("2", "E") and not text.startswith(" ".join([*name, "("])):
        name.pop()
    written = " ".join(name if any(map(str.isalpha, "".join(name))) else words).rstrip(" .")
    swc, sign = amount(costs[2] or "0"), costs[1].replace("–", "-")
    return _Trooper(written, text[len(written) :], int(costs[3]), swc, sign, line.indent)


def _is_in_capitals(word: str) -> bool:
    """Near enough, as "45th", "McREED" and "Mk.2" are."""
    return sum(map(str.islower, word)) <= 2 and not (word.istitle() and word[1:].isalpha())


def _without_parts(troopers: list[_Trooper], total: Decimal | None) -> list[_Trooper]:
    """A peripheral, or each of a pair, may be priced again under the line that pays for it."""
    margin = min(each.indent for each in troopers)
    named: list[_Trooper] = []
    for each in troopers:
        above = f"{named[-1].name} {named[-1].loadout}" if named else ""
        is_in_above = each.name in above and re.search("[&+] ", above) and each != named[-1]
        if each.sign != "-" and not (is_in_above and each.points < named[-1].points):
            named.append(each)
    readings = (troopers, named, [each for each in troopers if each.indent == margin])
    fitting = (one for one in readings if sum(each.points for each in one) == total)
    return next(fitting, named)


def _profiles(troopers: list[_Trooper]) -> list[Line]:
    loadouts = defaultdict(set)
    for each in troopers:
        loadouts[each.name].add(each.loadout)
    lines = []
    for each, run in groupby(replace(each, indent=0) for each in troopers):
        # The profiles of one unit must be told apart when casualties are reported.
        weapons = re.sub(r" ?\([ |]*\)", "", each.loadout).partition(" / ")[0].strip(" .")
        name = f"{each.name} {weapons}" if len(loadouts[each.name]) > 1 else each.name
        line = Line({"name": name[:80].strip(), "points": str(each.points)})
        line.cells["copies"] = str(len(list(run)))
        line.cells["swc_bonus" if each.sign == "+" else "swc"] = f"{float(each.swc):g}"
        for skill in _skills(each.loadout):
            read_trait(skill, line)
        lines.append(line)
    lieutenants = [line for line in lines if "lieutenant" in line.traits]
    if len(lieutenants) == 1:
        lieutenants[0].commander = True
    return lines


def _skills(loadout: str) -> list[str]:
    """Those in brackets. The third edition put some bare, straight after the name."""
    inside = [part for one in _BRACKETS.findall(loadout) for part in re.split("[,|.]", one[1:-1])]
    bare = loadout.split()[:2]
    return [*inside, *bare[:1], " ".join(bare)]
