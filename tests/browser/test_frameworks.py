"""The client library under real React and real Svelte stores, on a page of another origin."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.manual import blocks
from tests.support.servers import ROOT

pytestmark = pytest.mark.browser

APP = """
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { derived, get } from "svelte/store";
import { createClient } from "./service/croupier/play/client";

window.sit = (url, id, token) => {
  const live = createClient(url).follow(id, { token });
  const version = derived(live, (it) => it.table?.version);
  version.subscribe((it) => { document.title = `Version ${it}` });
  window.stored = () => get(live) === live.getSnapshot();
  const box = document.body.appendChild(document.createElement("div"));
  createRoot(box).render(<StrictMode><Table live={live} /></StrictMode>);
};
"""


def test_the_guides_react_table_plays_and_a_svelte_store_follows_it(api, other_api, phone):
    (table,) = blocks("docs/guides/client-library.md", "jsx")
    bundler = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--loader=jsx", "--jsx=automatic"]
    bundle = subprocess.run(bundler, input=table + APP, cwd=ROOT, capture_output=True, text=True, check=True)
    party, page = api.table().start("6H"), phone().page
    page.goto(f"{other_api.url}/healthz")
    page.add_script_tag(content=bundle.stdout)
    page.evaluate("it => sit(...it)", [api.url, party.id, party.tokens["Bo"]])

    expect(page.get_by_role("listitem")).to_have_text(["Ann (away)", "Bo", "Cy (away)"])
    page.get_by_role("button", name="9", exact=True).tap()

    expect(page.get_by_role("status")).to_have_text("Bo guesses nine: it is lower.")
    expect(page).to_have_title(f"Version {party.view()['version']}")
    assert page.evaluate("stored()")

    party.send("Host", "DELETE", "/seats/2")
    expect(page.get_by_role("listitem")).to_have_text(["Ann (away)", "Bo"])
    party.send("Host", "DELETE")
    expect(page.get_by_role("alert")).to_have_text("That table has closed.")
