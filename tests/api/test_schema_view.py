import pytest

SCHEMA = "/api/v1/schema/"


@pytest.mark.parametrize("kind", ["application/vnd.oai.openapi", "application/yaml"])
def test_the_kept_schema_comes_as_yaml_too(client, kind):
    answer = client.get(SCHEMA, headers={"Accept": kind})
    assert answer["Content-Type"].startswith(kind)
    assert answer.text.startswith("openapi: 3.1.0\n")
