"""The library through the API."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.endpoint import AccountEndpoint
from accounts.models import User
from atlas import files, services
from atlas.models import LibraryMap, Upload
from atlas.opened_maps import open_document
from atlas.wording import word_remark
from mapgraph.editing import Edit
from mapgraph.native import Map, checked
from mapgraph.readers import Choices
from rulekit.text import PLAIN, Name
from web.api.endpoint import operation
from web.guards.limits import FILE_BYTES, limits
from web.problems import Problem

Text = Annotated[str, Meta(max_length=200, pattern=PLAIN)]


class MapSummary(Struct, frozen=True):
    id: int
    name: str
    version: int
    sector_count: int
    has_picture: bool
    changed_at: datetime


class KeptMap(MapSummary, frozen=True):
    """`islands` are the groups of sectors that no border joins to the largest group."""

    map: Map
    islands: list[list[str]]
    can_undo: bool


class MapName(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name


class NewMap(MapName, frozen=True):
    map: Map


class MapVersion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """With a `version`, the request is refused as `stale` if the map has changed since."""

    version: int | None = None


class MapEdit(MapVersion, frozen=True):
    edit: Edit


class ImportChoices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Null leaves a choice to the reader."""

    group_by: Text | None = None
    name_property: Text | None = None
    layer: Text | None = None
    tolerance: Annotated[float, Meta(ge=0, le=1e9)] | None = None


class NewImport(Struct, frozen=True, forbid_unknown_fields=True):
    """`data` is the file, in base64."""

    filename: Text
    data: bytes
    choices: ImportChoices = ImportChoices()


class MapImport(Struct, frozen=True):
    """`layers` gives each layer's number of shapes; `choices` are those that were used."""

    id: int
    filename: str
    map: Map
    warnings: list[str]
    properties: list[str]
    layers: dict[str, int]
    choices: ImportChoices


class LibraryEndpoint(AccountEndpoint):
    @property
    def organiser(self) -> User:
        if not self.account.may_organise:
            raise Problem(403, "may_not_create", _("Only organisers have a library of maps."))
        return self.account

    def own_map(self, number: int) -> LibraryMap:
        return get_object_or_404(self.account.maps, pk=number)

    def own_upload(self, upload: int) -> Upload:
        return get_object_or_404(self.organiser.map_uploads, pk=upload)

    def handle_exception(self, exc: Exception) -> Any:
        if isinstance(exc, services.StaleMap):
            exc = Problem(409, "stale", word_remark(exc.remark))
        return super().handle_exception(exc)


@limits(most_bytes=FILE_BYTES)
class LibraryView(LibraryEndpoint):
    @operation(login=True)
    def get(self) -> list[MapSummary]:
        """The caller's maps, the last changed first."""
        maps = self.organiser.maps.defer("document", "sketch")
        return [MapSummary(*_summary(library_map)) for library_map in maps]

    @operation(status=201)
    def post(self, body: NewMap) -> KeptMap:
        """Adds a native map to the caller's library."""
        return _kept(services.add(self.organiser, checked(body.map), body.name))


class LibraryMapView(LibraryEndpoint):
    @operation(login=True)
    def get(self, number: int) -> KeptMap:
        """One of the caller's maps."""
        return _kept(self.own_map(number))

    @operation()
    def patch(self, number: int, body: MapName) -> KeptMap:
        """Renames it."""
        services.rename(library_map := self.own_map(number), body.name)
        return _kept(library_map)

    @operation()
    def delete(self, number: int) -> None:
        """Deletes it. Campaigns keep their own copies."""
        services.delete(self.own_map(number))


class MapFileView(LibraryEndpoint):
    @operation(login=True)
    def get(self, number: int) -> dict[str, Any]:
        """The native map, with any picture as a `data:` URL in `picture`."""
        return msgspec.json.decode(files.native_file(self.own_map(number)))


class MapCopiesView(LibraryEndpoint):
    @operation(status=201)
    def post(self, number: int) -> KeptMap:
        """Duplicates the map."""
        return _kept(services.duplicate(self.own_map(number)))


class MapEditsView(LibraryEndpoint):
    @operation()
    def post(self, number: int, body: MapEdit) -> KeptMap:
        """Makes one change, which can be undone."""
        services.edit(library_map := self.own_map(number), body.edit, body.version)
        return _kept(library_map)


class MapUndoView(LibraryEndpoint):
    @operation()
    def post(self, number: int, body: MapVersion) -> KeptMap:
        """Takes back the last change."""
        services.undo(library_map := self.own_map(number), body.version)
        return _kept(library_map)


@limits(most_bytes=FILE_BYTES)
class ImportsView(LibraryEndpoint):
    @operation(status=201)
    def post(self, body: NewImport) -> MapImport:
        """Reads a map file, and holds it so that it can be read with other choices."""
        choices = _choices(body.choices)
        return _import(files.receive(self.organiser, body.data, body.filename, choices))


class ImportView(LibraryEndpoint):
    @operation(login=True)
    def get(self, upload: int) -> MapImport:
        """The file as it was last read."""
        return _import(self.own_upload(upload))

    @operation()
    def put(self, upload: int, body: ImportChoices) -> MapImport:
        """Reads the file again with these choices."""
        files.choose(source := self.own_upload(upload), _choices(body))
        return _import(source)

    @operation()
    def delete(self, upload: int) -> None:
        """Forgets the file. A map made from it stays."""
        self.own_upload(upload).delete()


class KeepImportView(LibraryEndpoint):
    @operation()
    def post(self, upload: int, body: MapName) -> KeptMap:
        """Puts the map in the library, or replaces the one that this file made before."""
        return _kept(files.finish(self.own_upload(upload), body.name))


def _summary(kept: LibraryMap) -> tuple[int, str, int, int, bool, datetime]:
    has_picture = kept.picture_id is not None
    return kept.pk, kept.name, kept.version, kept.sector_count, has_picture, kept.changed_at


def _kept(kept: LibraryMap) -> KeptMap:
    islands = open_document(kept.document).islands
    return KeptMap(*_summary(kept), services.named(kept), islands, kept.revisions.exists())


def _choices(given: ImportChoices) -> Choices:
    return msgspec.convert(given, Choices, from_attributes=True)


def _import(upload: Upload) -> MapImport:
    reading = files.read(upload)
    return MapImport(
        id=upload.pk,
        filename=upload.filename,
        map=reading.chart,
        warnings=[word_remark(warning) for warning in reading.warnings],
        properties=list(reading.properties),
        layers=dict(reading.layers),
        choices=ImportChoices(**msgspec.to_builtins(reading.choices)),
    )


urlpatterns = [
    path("maps/", LibraryView.as_view(), name="library"),
    path("maps/<int:number>/", LibraryMapView.as_view(), name="library-map"),
    path("maps/<int:number>/file/", MapFileView.as_view(), name="map-file"),
    path("maps/<int:number>/copies/", MapCopiesView.as_view(), name="map-copies"),
    path("maps/<int:number>/edits/", MapEditsView.as_view(), name="map-edits"),
    path("maps/<int:number>/undo/", MapUndoView.as_view(), name="map-undo"),
    path("map-imports/", ImportsView.as_view(), name="map-imports"),
    path("map-imports/<int:upload>/", ImportView.as_view(), name="map-import"),
    path("map-imports/<int:upload>/keep/", KeepImportView.as_view(), name="keep-import"),
]
