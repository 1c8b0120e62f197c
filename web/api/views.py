"""The routes that belong to no app: the schema, its page, and every unknown address."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerSplitView

from web.api.endpoint import Endpoint, operation
from web.problems import Problem


@cache
def schema_document() -> dict[str, Any]:
    """It changes only with the code, and is too slow to build for anyone who asks."""
    return SchemaGenerator().get_schema(public=True)


class SchemaView(Endpoint):
    @operation()
    def get(self) -> dict[str, Any]:
        """This API, described in OpenAPI 3.1."""
        return schema_document()


class DocsView(SpectacularSwaggerSplitView):
    """The split view keeps its script out of the page, as a content security policy needs."""

    http_method_names = ["get", "head"]
    # It is public, and a token tried here would not be counted.
    authentication_classes = ()
    template_name = "api_docs.html"
    url_name = "api:schema"
    schema = None


@csrf_exempt
@cache_control(private=True, no_cache=True)
def unknown_route(request: HttpRequest) -> HttpResponse:
    detail = _("The API has no such route.")
    if not request.path.endswith("/"):
        detail = _("The API has no such route. Each of its addresses ends with a slash.")
    return Problem(404, "not_found", detail).response()
