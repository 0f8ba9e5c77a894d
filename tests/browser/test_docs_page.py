import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_docs_shows_every_operation_and_asks_no_other_origin(api, server, device):
    paths = api.http.get(f"{server.url}/openapi.json").json()["paths"]
    operations = [it for path in paths.values() for it in path.values() if "operationId" in it]
    screen = device()

    screen.page.goto(f"{server.url}/docs")

    expect(screen.page.locator(".opblock")).to_have_count(len(operations))
    # Opening an operation makes the viewer resolve the spec, which on a busy machine is slow.
    screen.page.get_by_text("List the games").click(timeout=120_000)
    expect(screen.page.get_by_role("button", name="Try it out")).to_be_visible(timeout=120_000)
    fetched = [it.url for it in screen.requests if not it.url.startswith("data:")]
    assert f"{server.url}/openapi.json" in fetched
    assert [url for url in fetched if not url.startswith(f"{server.url}/")] == []
