"""Short ways to call the API with Django's test client."""

import json


def send(client, method, route, body=None, **headers):
    return client.generic(
        method,
        f"/api/v1/{route}",
        "" if body is None else json.dumps(body),
        "application/json",
        headers=headers,
    )


def result(match, home, away, **more):
    return {"version": match["version"], "sides": [{"score": home}, {"score": away}], **more}


def put_result(client, match, *scores, **more):
    return send(client, "PUT", f"matches/{match['id']}/result/", result(match, *scores, **more))


def resubmit(desk, page, **changes):
    """Sends the page's form back as it came, with these changes."""
    form = desk.get(page).context["form"]
    values = {field.name: field.value() for field in form if not hasattr(field.field, "fields")}
    return desk.post(
        page,
        {name: value for name, value in values.items() if value is not None and value is not False} | changes,
    )
