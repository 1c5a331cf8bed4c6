"""Addresses that readers shared before a chapter's address changed."""

from playwright.sync_api import expect

from tests.support.command import succeed, write_files
from tests.support.hosting import Host


def test_a_dated_chapters_former_address_keeps_its_query_and_anchor(tmp_path, page):
    write_files(tmp_path / "content", {"log/2024-03-01-marées.md": "## High water"})
    succeed("build", cwd=tmp_path)
    with Host({"/under/": tmp_path / "site"}) as host:
        page.goto(host.url + "log/03-01-marées.html?a.b=1#high-water")
        expect(page).to_have_url(host.url + "log/2024-03-01-mar%C3%A9es.html?a.b=1#high-water")
