import pytest

from tests.readers.logs.builders import dlis, dlis_logical_file, las
from wrangler_core.readers.formats import read_file

PAGE = b"<!DOCTYPE html><html><body>404 Not Found</body></html>"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("cloud.las", b"LASF" + bytes(400), "LiDAR"),
        ("cloud.las", b"LASF\0\0\n~W\nWELL. by chance :\n" + bytes(400), "LiDAR"),
        *(
            (f"page.{each}", PAGE, "web page")
            for each in ("las", "dlis", "lis", "sgy", "p190", "shp", "geojson", "kml")
        ),
        ("packed.sgy", b"PK\x03\x04" + bytes(range(256)) * 20, "zip archive"),
        ("scan.las", b"II*\0" + bytes(100), "TIFF"),
        ("shot.seg", b"\x55\x3a" + bytes(5000), "SEG-2"),
        ("tape.lis", dlis(dlis_logical_file()), "DLIS"),
        ("log.dlis", las().encode(), "LAS well log"),
        ("nav.p1", b"H\n" + b" A".ljust(26) + b"49000000N002000000E", "SEG-P1"),
        ("copy.dlis", bytes(9000), "only zeros"),
        ("notes.las", b"Call the rig on Monday.", "no ~ sections"),
        ("torn.kmz", b"PK\x03\x04 and no more", "cut short"),
        ("torn.sgy", b"C 1 CLIENT", "cut short"),
        ("empty.las", b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_called_what_it_really_is(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    reading = read_file(str(tmp_path / name))
    assert reading.status == "unreadable"
    assert reason in reading.status_reason
