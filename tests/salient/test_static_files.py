import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static
from django.test import Client

from salient import static_files
from tests.factories import Club
from tests.processes import Installation
from tests.remote import Caller
from tests.visitors import visitor

HASHED = re.compile(r"\.[0-9a-f]{12}\.\w+$")
IMPORTED = re.compile(r'(?:import|from) ?"(\./[^"]+)"')


@pytest.fixture
def start(settings, tmp_path):
    """Starts the site on Salient's own files, as a server does, and gives a client.

    Ask it for no page: cached fragments would carry the hashed names into other tests.
    """
    settings.DATA_DIR = tmp_path
    settings.WHITENOISE_AUTOREFRESH = False
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]

    def started():
        backend = {"BACKEND": "salient.static_files.storage"}
        settings.STORAGES = {**settings.STORAGES, "staticfiles": backend}
        return Client()

    return started


@pytest.fixture
def sources(start, settings, tmp_path):
    folder = tmp_path / "sources"
    folder.mkdir()
    (folder / "outer.js").write_text('import { x } from "./inner.js";')
    (folder / "inner.js").write_text("export const x = 1;")
    settings.STATICFILES_DIRS = [folder]
    return folder


def test_a_hashed_file_is_compressed_and_kept_for_good(start):
    reply = start().get(static("css/base.css"), headers={"Accept-Encoding": "gzip"})
    assert "immutable" in reply["Cache-Control"]
    assert b"font-family" in gzip.decompress(reply.getvalue())


def test_a_plain_name_still_works_and_is_checked_at_each_use(start):
    client, gzipped = start(), {"Accept-Encoding": "gzip"}
    reply = client.get("/static/css/base.css", headers=gzipped)
    assert b"font-family" in reply.getvalue()
    assert "max-age=0" in reply["Cache-Control"]
    again = client.get("/static/css/base.css", headers={**gzipped, "If-None-Match": reply["ETag"]})
    assert again.status_code == 304


def test_the_manifest_is_json_at_its_released_address_and_says_standalone(start):
    reply = start().get("/static/manifest.webmanifest")
    assert reply["Content-Type"] == "application/manifest+json"
    assert json.loads(reply.getvalue())["display"] == "standalone"


def test_every_import_of_every_module_has_a_hashed_name(start, tmp_path):
    modules = static_files.collect(tmp_path / "static").glob("js/*.js")
    imported = [name for module in modules for name in IMPORTED.findall(module.read_text())]
    assert imported and all(HASHED.search(name) for name in imported)


def test_changing_a_module_renames_those_that_import_it(start, sources):
    start()
    before = static("outer.js")
    (sources / "inner.js").write_text("export const x = 2;")
    client = start()
    assert static("outer.js") != before
    (inner,) = IMPORTED.findall(client.get(static("outer.js")).getvalue().decode())
    assert client.get(urljoin("/static/", inner)).getvalue() == b"export const x = 2;"


def test_workers_that_start_together_share_one_whole_folder(sources, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(static_files.collect, [tmp_path / "static"] * 4))
    assert list(folder.parent.iterdir()) == [folder]
    assert (folder / "staticfiles.json").exists()


def test_old_versions_do_not_pile_up(sources, tmp_path):
    for version in range(static_files.FOLDERS_KEPT + 2):
        (sources / "inner.js").write_text(f"export const x = {version};")
        folder = static_files.collect(tmp_path / "static")
    assert folder.exists()
    assert len(list(folder.parent.iterdir())) == static_files.FOLDERS_KEPT


def test_a_site_that_cannot_collect_serves_plain_names(start, tmp_path, caplog):
    (tmp_path / "static").write_text("In the way.")
    client = start()
    assert static("css/base.css") == "/static/css/base.css"
    assert b"font-family" in client.get("/static/css/base.css").getvalue()
    assert "plain names" in caplog.text


@pytest.mark.parametrize("debug", [False, True])
def test_a_real_site_serves_every_file_that_its_pages_name(tmp_path, debug):
    with Installation(tmp_path, SALIENT_DEBUG=str(debug)) as site:
        stranger = Caller(site.serve()[1], "", "", "")
        for path in ("/", "/api/v1/docs/"):
            named = re.findall(r'"(/static/[^"]+)"', stranger.ask("GET", path).text)
            assert named
            for address in named:
                reply = stranger.ask("HEAD", address)
                assert reply.status == 200
                assert ("immutable" in reply.getheader("Cache-Control")) is not debug


def test_the_map_names_all_that_it_needs_and_two_rounds_of_six_fetch_it(db):
    client, club = Client(), Club()
    page = visitor(club.accounts["A"]).get(f"/campaigns/{club.slug}/").text
    scripts = re.findall(r'<script type="module" src="([^"]+)"', page)
    styles = re.findall(r'<link rel="stylesheet" href="([^"]+)">', page)
    assert len(scripts + styles) <= 11
    imported = {
        urljoin(script, name)
        for script in scripts
        for name in IMPORTED.findall(client.get(script).getvalue().decode())
    }
    assert imported and imported <= set(scripts)
