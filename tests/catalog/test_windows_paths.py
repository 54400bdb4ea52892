"""What only Windows' own path rules can show. installer/wine/check.sh runs these under Wine."""

import os
import shutil

import pytest

from tests.catalog.share import API, LOCATED, UWI, las
from wrangler_core import Workspace, verify_vault
from wrangler_core.values.paths import inventory_id, long_path, typed_path

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


def write(path, text):
    os.makedirs(long_path(os.path.dirname(path)), exist_ok=True)
    with open(long_path(str(path)), "w") as file:
        file.write(text)


def test_a_drive_letter_has_one_spelling(share):
    path = str(share.log("Logs/a.las"))
    share.catalog()
    root = str(share.root)
    for spelling in (root.lower(), root.replace("\\", "/") + "/", f'& "{root}\\."', long_path(root)):
        share.catalog(spelling)
    assert share.files("inventory_id", "status") == [(inventory_id(path), "read")]
    assert typed_path(path[:2] + "/") == path[:2] + "\\"


def test_a_unc_share_is_crawled_and_holds_a_vault(share, tmp_path):
    if not (unc := os.environ.get("WRANGLER_TEST_SHARE")):
        pytest.skip(r"WRANGLER_TEST_SHARE names no \\server\share that may be written to")
    home = f"{unc}\\{tmp_path.parent.name}-{tmp_path.name}"
    write(rf"{home}\logs\a.las", las(API=API, WELL="Smith 1", **LOCATED))
    try:
        for spelling in (rf"{home}\logs", f"{home}/logs/".replace("\\", "/"), rf"\\{home}\\logs"):
            share.catalog(spelling, vault=rf"{home}\vault")
        assert share.files("file_name", "status") == [("a.las", "read")]
        assert os.path.isfile(rf"{home}\vault\USA\Kansas\{UWI}\Smith 1\a.las")
        with Workspace.open_vault(rf"{home}\vault") as vault:
            assert vault.trace(UWI).landed
    finally:
        shutil.rmtree(home, ignore_errors=True)


def test_paths_over_260_characters_are_read_and_vaulted(share, tmp_path):
    deep = "\\".join(["a folder with a long name " + "x" * 40] * 5)
    write(rf"{share.root}\{deep}\a.las", las(API=API, WELL="Smith 1"))
    share.catalog(vault=(vault := rf"{tmp_path}\{deep}"))
    assert share.files("file_path", "status") == [(rf"{share.root}\{deep}\a.las", "read")]
    found = verify_vault(vault)
    assert (found.checked, len(found.missing), len(found.damaged)) == (1, 0, 0)


@pytest.mark.parametrize("name", ["CON", "nul.txt", "LPT1", 'LION "M" 15/9-F-12?', "Smith 1."])
def test_a_well_name_that_windows_forbids_still_gets_a_folder(share, tmp_path, opened, name):
    share.log("a.las", WELL=name)
    share.catalog(vault=str(tmp_path / "vault"))
    [folder] = (tmp_path / "vault" / "USA" / "Kansas" / UWI).iterdir()
    assert [file.name for file in folder.iterdir()] == ["a.las"]
