import pytest

from wrangler_core.values.crs_text import crs_in_text


@pytest.mark.parametrize(
    ("text", "crs"),
    [
        ("EPSG:4230 projected as EPSG code 23031", "EPSG:23031"),
        ("CRS: ED50-UTM31", "EPSG:23031"),
        ("DATUM WGS-84, UTM ZONE 50 SOUTH", "EPSG:32750"),
        ("WGS84 UTM 31U", "EPSG:32631"),
        ("GDA94 MGA Zone 51", "EPSG:28351"),
        ("ED50 UTM 31N, shifted to WGS84 by seven parameters", "EPSG:23031"),
        ("CRS: NAD27 / Wyoming East Central", "EPSG:32056"),
        ("Datum: North American Datum 1927", "EPSG:4267"),
        ("WGS84 UTM ZONE 31", None),
        ("UTM ZONE 31N", None),
        ("ED50 or WGS84, UTM 31N", None),
        ("EPSG:23031 and EPSG:23032", None),
        ("MAP PROJECTION      ZONE ID       COORDINATE UNITS", None),
    ],
)
def test_only_a_system_that_the_text_settles_is_given(text, crs):
    assert crs_in_text(text) == crs
