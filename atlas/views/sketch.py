"""The page where sectors are marked on a picture."""

import json

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from atlas import sketching
from atlas.models import LibraryMap
from atlas.pictures import picture_response
from atlas.sketch_form import SketchForm
from atlas.views.guards import library_page
from atlas.wording import word_remark
from mapgraph import geometry
from mapgraph.drawing.paths import path_data
from mapgraph.remarks import MapError
from mapgraph.sketch.sectors import Shapes
from web.guards.limits import FILE_BYTES, limits
from web.seen import digest


@library_page("GET")
def map_picture(request: HttpRequest, kept: LibraryMap) -> HttpResponse:
    return picture_response(request, kept.picture_id)


@limits(most_bytes=FILE_BYTES)
@library_page("GET", "POST")
def sketch(request: HttpRequest, kept: LibraryMap) -> HttpResponse:
    """Posted with `draft`, it saves the sketch and answers with its shapes."""
    if kept.sketch is None:
        raise Http404
    drawn = sketching.sketch_of(kept)
    form = SketchForm(request.POST if request.method == "POST" else None, drawn)
    sectors, problem, overtaken, is_saved = None, "", False, True
    seen = request.POST.get("seen")
    try:
        if form.is_bound:
            drawn = form.sketch()
            if "draft" not in request.POST:
                sketching.use_sketch(kept, drawn, seen)
                return redirect("map", kept.pk)
            sketching.save_sketch(kept, drawn, seen)
        sectors = _outlined(sketching.shapes_of(kept, drawn))
    except MapError as error:
        problem = word_remark(error.remark)
    except ValidationError as error:
        problem, is_saved = error.messages[0], False
    except sketching.Overtaken:
        overtaken, is_saved = True, False
    stored = digest(sketching.as_seen(sketching.sketch_of(kept)))
    state = {"problem": problem, "stored": stored, "saved": is_saved, "overtaken": overtaken}
    if "draft" in request.POST or (form.is_bound and "X-Account" in request.headers):
        refused = _("Other marks were saved for this picture meanwhile.") if overtaken else problem
        for_outbox = {"carried": {"seen": stored}} if is_saved else {"refused": refused}
        return JsonResponse({"sectors": sectors, **state, **for_outbox})
    picture = sketching.picture_of(kept)
    side = max(picture.width, picture.height)
    context = {
        "kept": kept,
        "form": form,
        **state,
        "seen": stored if is_saved or seen is None else seen,
        "sectors": json.dumps(sectors or []),
        "width": picture.width,
        "height": picture.height,
        "sliders": [
            (form["size"], max(side // 60, 8), max(side // 3, 20), "0.1"),
            (form["x"], 0, picture.width, "0.5"),
            (form["y"], 0, picture.height, "0.5"),
            (form["angle"], -15, 45, "0.1"),
            (form["stretch"], "0.7", "1.3", "0.01"),
        ],
    }
    return render(request, "atlas/sketch.html", context)


def _outlined(shapes: Shapes) -> list[dict[str, object]]:
    return [
        {
            "id": number,
            "d": path_data(shape),
            "at": geometry.heart(shape)[:2] if shape.area else None,
        }
        for number, shape in shapes.items()
    ]
