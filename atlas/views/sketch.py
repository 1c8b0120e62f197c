"""The page where sectors are marked on a picture."""

import json

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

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
    sectors, problem = None, ""
    try:
        if form.is_bound:
            drawn = form.sketch()
            if "draft" not in request.POST:
                sketching.use_sketch(kept, drawn)
                return redirect("map", kept.pk)
            sketching.save_sketch(kept, drawn)
        sectors = _outlined(sketching.shapes_of(kept, drawn))
    except MapError as error:
        problem = word_remark(error.remark)
    except ValidationError as error:
        problem = error.messages[0]
    if "draft" in request.POST:
        return JsonResponse({"sectors": sectors, "problem": problem})
    picture = sketching.picture_of(kept)
    side = max(picture.width, picture.height)
    context = {
        "kept": kept,
        "form": form,
        "problem": problem,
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
