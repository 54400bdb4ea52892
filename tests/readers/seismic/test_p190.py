import pytest

from wrangler_core.demo.seismic import p190_text
from wrangler_core.readers.formats import read_file

LINES = {"EK-01": [(520_000, 4_262_000), (521_000, 4_262_000)], "EK-02": [(520_500, 4_261_000), (520_500, 4_263_000)]}
TEXT = p190_text("ELK 2D", LINES)


def read(tmp_path, data):
    (tmp_path / "a.p190").write_bytes(data)
    return read_file(str(tmp_path / "a.p190"))


@pytest.mark.parametrize(
    "data", [TEXT.encode(), TEXT.replace("\n", "\r\n").encode(), TEXT.replace("\n", "").encode("cp037")]
)
def test_header_crs_lines_and_tracks_are_read_from_text_or_tape(tmp_path, data):
    seismic = read(tmp_path, data).seismic
    assert (seismic.survey_name, seismic.dimension, seismic.crs) == ("ELK 2D", "2D", "EPSG:26914")
    assert {line.name: list(map(tuple, line.source_track["coordinates"])) for line in seismic.lines} == LINES
    assert seismic.lines[0].track["coordinates"][0] == pytest.approx([-98.77, 38.506], abs=0.002)


def test_the_source_beats_the_tail_buoy_and_degrees_serve_with_no_grid(tmp_path):
    records = [f"{'H1500':32}WGS-84", f"T{'A':24}110000.00N0870000.00W"]
    records += [f"S{'A':24}103000.00N08730 0.00W", f"S{'A':24}104500.00N0873000.00W", "S torn"]
    reading = read(tmp_path, "\n".join(records).encode())
    assert reading.seismic.lines[0].track["coordinates"] == [[-87.5, 10.5], [-87.5, 10.75]]
    assert str(reading.problems[0]) == "line 5: 1 record held no position"


def test_other_text_is_unreadable(tmp_path):
    assert "not UKOOA P1/90" in read(tmp_path, b"Shot list\nHello\n").status_reason
