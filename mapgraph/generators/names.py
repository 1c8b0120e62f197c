"""Invented place names, from a stem and an ending."""

import re
from random import Random

STEMS = """
Al Ald Am Ar Ard Ash Av Bal Bel Bran Bren Cal Car Cor Dal Dar Del Dor Drav Dun Eld El Em Esk Ev
Fal Far Fen Gal Gar Glen Gor Hal Har Hel Hol Il Ith Jor Kal Kar Kel Kir Kor Lan Lor Lum Lys
Mal Mar Mel Mir Mor Nar Nev Nor Ol Or Osk Ost Pel Rav Ren Ros Run Sar Sel Sev Skar Sol Sor Syl Tal
Tam Tar Tel Thal Thar Tor Tyr Ul Ur Val Var Vel Ver Vor Wen Wyn Yar Yr Zan Zar Zel Zor
""".split()  # noqa: SIM905
ENDINGS = """
a ia ea ora ara ena ira ova eth ath ith en an on in ar or ir um os is und and ard orn ern ane ene
ese ane esh osk avy ery ary ion ien ul yn ey ica ada ola ette ast eld
""".split()  # noqa: SIM905
# These start with a consonant, so they follow only a stem that ends softly.
SUFFIXES = ("mark", "dale", "holm", "gard", "mere", "wyn", "fell", "vik", "heim", "dun", "by")
# A closed list of parts can still spell a rude or silly word, in English or in French.
UNFORTUNATE = re.compile(
    r"ar[ds]ard|urin|urea|anus|anal|moron|harem|tard|nard|pelos|felon|melon|malad|galeu|"
    r"lard|ordur|salo|alien|helen|karen|tyrion|ary$|aryn|oral|oran$|coron|arse|ass|^gar[ao]n|"
    r"^mala|^[eu]r?um|ulum|mard|ovar|enis|sarin|tit|selles|dard|(.{2,})\1",
    re.IGNORECASE,
)


def every_name() -> list[str]:
    names = {stem + ending for stem in STEMS for ending in ENDINGS if not _stutters(stem, ending)}
    names |= {s + end for s in STEMS if s[-1] in "lnr" for end in SUFFIXES if s[-1] != end[0]}
    names |= {stem + vowel + end for stem in STEMS for vowel in ("a", "en") for end in SUFFIXES[:6]}
    names |= {stem + end for stem in STEMS for end in ("adia", "enna", "ovia", "aven", "essa")}
    return sorted(name for name in names if len(name) > 3 and not UNFORTUNATE.search(name))


def _stutters(stem: str, ending: str) -> bool:
    return stem[-1] == "r" and "r" in ending


def invent(count: int, rng: Random) -> list[str]:
    """All different. Short names go first, and no stem returns before every one has been used."""
    names = every_name()
    rng.shuffle(names)
    names.sort(key=lambda name: len(name) > 7)
    used: dict[str, int] = {}
    rounds = {}
    for name in names:
        used[name[:3]] = rounds[name] = used.get(name[:3], 0) + 1
    names.sort(key=lambda name: (len(name) > 7, rounds[name]))
    # A map larger than the stock gets a second Eldora, as kings do.
    chosen = [
        names[n % len(names)] + (f" {n // len(names) + 1}" if n >= len(names) else "")
        for n in range(count)
    ]
    rng.shuffle(chosen)
    return chosen
