"""Serves the OpenAPI schema. It is slow to work out and the same for everyone, so it is kept."""

from functools import cached_property, lru_cache
from typing import Any

from django.utils.translation import get_language
from drf_spectacular import renderers
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularAPIView

_as_yaml: Any = renderers.OpenApiYamlRenderer().render


class _Schema(dict[str, Any]):
    @cached_property
    def as_yaml(self) -> Any:
        return _as_yaml(dict(self))


@lru_cache(4)
def _schema(_language: str, version: str | None) -> _Schema:
    return _Schema(SchemaGenerator(api_version=version).get_schema(public=True))


class _Generator(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> _Schema:
        return _schema(get_language(), self.api_version)


class _Yaml(renderers.OpenApiYamlRenderer):
    def render(self, data: Any, *args: Any, **kwargs: Any) -> Any:
        return data.as_yaml if isinstance(data, _Schema) else _as_yaml(data)


class _PlainYaml(_Yaml, renderers.OpenApiYamlRenderer2):
    pass


schema_view = SpectacularAPIView.as_view(
    generator_class=_Generator,
    renderer_classes=[_Yaml, _PlainYaml, renderers.OpenApiJsonRenderer, renderers.OpenApiJsonRenderer2],
)
