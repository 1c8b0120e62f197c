"""Teaches drf-spectacular to read each operation's msgspec types, so none is written twice."""

import json
import re
from http import HTTPStatus
from typing import Any

import msgspec
from django.conf import settings
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from web.api.endpoint import Endpoint, Operation
from web.api.parsing import query_fields
from web.api.rendering import JSON
from web.problems import Error

REFERENCE = "#/components/schemas/{name}"
FILE = {"type": "string", "format": "binary"}


class MsgspecSchema(AutoSchema):
    @property
    def contract(self) -> Operation:
        assert isinstance(self.view, Endpoint), "Every API view is an Endpoint."
        return self.view.contract

    def get_operation_id(self) -> str:
        name = type(self.view).__name__.removesuffix("View")
        return self.method.lower() + re.sub("([A-Z])", r"_\1", name).lower()

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        described = super().get_operation(*args, **kwargs)
        if described and (body := self.contract.body):
            content = {JSON: {"schema": self._schema_of(body)}}
            described["requestBody"] = {"required": True, "content": content}
        if described and self.contract.takes_file:
            content = {"application/octet-stream": {"schema": FILE}}
            described["requestBody"] = {"required": True, "content": content}
        return described

    def get_request_serializer(self) -> None:
        return None

    def get_response_serializers(self) -> Any:
        contract = self.contract
        reply = FILE if contract.media_type else contract.reply and self._schema_of(contract.reply)
        success = (contract.status, contract.media_type or JSON)
        replies: dict[Any, OpenApiResponse] = {
            success: OpenApiResponse(reply, HTTPStatus(contract.status).phrase),
            "4XX": OpenApiResponse(self._schema_of(Error), "Refused, with nothing changed"),
        }
        if contract.etag:
            replies[304] = OpenApiResponse(None, HTTPStatus.NOT_MODIFIED.phrase)
        return replies

    def get_override_parameters(self) -> list[Any]:
        contract = self.contract
        parameters = [
            OpenApiParameter(name, str, OpenApiParameter.HEADER, description=description)
            for name, description in contract.headers.items()
        ]
        if contract.etag:
            parameters += [
                OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER),
                OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
            ]
        if contract.query:
            _, components = msgspec.json.schema_components([contract.query], ref_template=REFERENCE)
            properties = components.pop(contract.query.__name__)["properties"]
            self._register(components)
            parameters += [
                OpenApiParameter(f.encode_name, properties[f.encode_name], required=f.required)
                for f in query_fields(contract.query)
            ]
        return parameters

    def _schema_of(self, kind: Any) -> dict[str, Any]:
        (schema,), components = msgspec.json.schema_components([kind], ref_template=REFERENCE)
        self._register(components)
        return schema

    def _register(self, components: dict[str, Any]) -> None:
        for name, schema in components.items():
            # With its content as its identity, two different types of one name draw a warning.
            identity = ComponentIdentity(schema)
            self.registry.register_on_missing(
                ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, identity)
            )


class Token(KnoxTokenScheme):
    target_class = "web.api.authentication.TokenAuthentication"
    name = "token"


class Session(SessionScheme):
    target_class = "web.api.authentication.SessionAuthentication"
    name = "session"


def keep_old_names(result: dict[str, Any], **rest: Any) -> dict[str, Any]:
    """A client generated from the schema has a class for each type's name."""
    text = json.dumps(result)
    for old, new in settings.RENAMED_API_TYPES.items():
        # As a key, a title and the end of a reference.
        text = re.sub(rf'(?<=["/]){new}"', f'{old}"', text)
    return dict(json.loads(text))
