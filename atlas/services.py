import msgspec

from accounts.models import User
from atlas.models import LibraryMap
from mapgraph.native import Map


def keep(owner: User, chart: Map, name: str) -> LibraryMap:
    document = msgspec.json.encode(chart).decode()
    kept = LibraryMap.objects.filter(owner=owner, document=document).first()
    return kept or LibraryMap.objects.create(
        owner=owner,
        name=chart.name or name[:80],
        document=document,
        sector_count=len(chart.sectors),
    )
