import pytest
from pyproj import CRS

from wrangler_core.values.coordinates import read_crs, read_degrees, to_wgs84
from wrangler_core.values.problems import BadValue
from wrangler_core.values.resources import resource_toml


@pytest.mark.parametrize(
    "text",
    [
        "-98.51",
        "98.51 W",
        "W98.51",
        "-98,51",
        "98° 30' 36\" W",
        "98Â° 30' 36\" W",
        "098 30' 36.000\" W DMS",
        "98 deg 30 min 36 sec West",
        "98:30:36W",
        "-98 30 36",
        "98 30.6 W",
        "0983036.0W",
        "-98.51 degrees",
    ],
)
def test_every_usual_spelling_of_an_angle_reads_alike(text):
    assert read_degrees(text) == pytest.approx(-98.51)


@pytest.mark.parametrize("text", ["98 61 00 W", "330 FSL", "NE SW SW"])
def test_other_text_is_no_angle(text):
    with pytest.raises(BadValue):
        read_degrees(text)


def test_a_datum_is_shifted_inside_its_area_and_refused_outside():
    assert to_wgs84(2, 58, "EPSG:4230").longitude == pytest.approx(1.9984, abs=2e-4)
    with pytest.raises(BadValue, match="outside the area"):
        to_wgs84(-98, 38, "EPSG:4230")


def test_each_spelling_of_a_datum_gives_the_system_of_exactly_that_name():
    for spelling, name in resource_toml("datums.toml").items():
        assert CRS(read_crs(spelling)).name == name
