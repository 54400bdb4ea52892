import numpy as np
import pytest

from tests.readers.logs.builders import dlis, dlis_logical_file, lis, lis_data, lis_format
from wrangler_core.readers.samples import read_curves

DEPTH, GAMMA = ("DEPT", "M", 68, 4, 1), ("GR", "GAPI", 68, 4, 1)


def summary(log):
    return [(curve.mnemonic, curve.unit) for curve in log.curves], log.rows, log.top_depth, log.base_depth


def values(read_log, log_index=0):
    return [curve.values.tolist() for curve in read_curves(read_log.path, log_index)]


@pytest.mark.parametrize("deep", [False, True])
def test_dlis_gives_every_logical_file_with_its_curves_and_range(read_log, deep):
    reading = read_log(dlis(dlis_logical_file(), dlis_logical_file(rows=[(7, 1)])), "a.dlis", deep)
    curves = [("TDEP", "m"), ("GR", "gAPI")]
    assert list(map(summary, reading.logs)) == [(curves, 4, 100, 101.5), (curves, 1, 7, 7)]
    assert (reading.well.values["uwi"], reading.well.values["operator_name"]) == ("15/9-F-1", "Example Oil")
    assert reading.logs[0].curves[1].value_count == (3 if deep else None)
    np.testing.assert_equal(values(read_log)[1], [50, np.nan, 70, 80])


def test_dlis_with_a_latin_1_degree_sign_is_read(read_log):
    position = [("LATI", "58° 26' 24\" N"), ("LONG", "1° 53' 24\" E")]
    file = dlis_logical_file(channels=(("TDEP", "m"), ("TEMP", "°C")), parameters=position)
    reading = read_log(dlis(file), "a.dlis")
    assert reading.logs[0].curves[1].unit == "°C"
    assert reading.well.values["surface_latitude"] == pytest.approx(58.44)


@pytest.mark.parametrize("second_unit", ["gAPI", "cps"])
def test_dlis_with_a_channel_defined_twice_lists_its_well_frames_and_channels(read_log, second_unit):
    reading = read_log(dlis(dlis_logical_file(channels=(("TDEP", "m"), ("GR", "gAPI"), ("GR", second_unit)))), "a.dlis")
    assert reading.well.values["uwi"] == "15/9-F-1"
    assert summary(reading.logs[0]) == ([("TDEP", "m"), ("GR", "gAPI")], 4, 100, 101.5)


def test_a_dlis_cut_short_gives_the_rows_before_the_cut(read_log):
    reading = read_log(dlis(dlis_logical_file())[:-10], "a.dlis")
    assert (reading.logs[0].rows, reading.logs[0].base_depth) == (3, 101)
    assert "cut short" in reading.problems[0].message


def test_a_tape_of_two_wells_names_neither(read_log):
    reading = read_log(dlis(dlis_logical_file("15/9-F-1"), dlis_logical_file("15/9-F-4")), "a.dlis")
    assert (reading.well, len(reading.logs)) == (None, 2)
    assert "several wells" in reading.problems[0].message


def test_lis_whose_first_pass_is_empty_gives_the_pass_with_data(read_log):
    layout = lis_format([DEPTH, GAMMA])
    reading = read_log(lis(layout, layout, lis_data(100, 50, 101, 60)), "a.lis")
    assert list(map(summary, reading.logs)) == [([("DEPT", "M"), ("GR", "GAPI")], 2, 100, 101)]
    assert reading.well.values["uwi"] == "15/9-F-1"
    assert values(read_log) == [[100, 101], [50, 60]]


def test_lis_whose_depth_has_no_block_gives_its_index(read_log):
    reading = read_log(lis(lis_format([GAMMA], implicit_depth=True), lis_data(100, 50, 60, 70)), "a.lti")
    assert summary(reading.logs[0]) == ([("DEPT", "M"), ("GR", "GAPI")], 3, 100, 101)
    assert values(read_log) == [[100, 100.5, 101], [50, 60, 70]]


def test_lis_with_a_fast_channel_and_a_vendors_code_keeps_every_curve(read_log):
    layout = lis_format([DEPTH, ("FAST", "", 68, 8, 2), ("RAW", "", 234, 4, 1), GAMMA])
    read_log(lis(layout, lis_data(100, 1, 2, 9, 50)), "a.lis")
    np.testing.assert_equal(values(read_log), [[100], [2], [np.nan], [50]])


@pytest.mark.parametrize("name", ["notes.dlis", "notes.lis"])
@pytest.mark.parametrize("text", ["short", "A listing of the files on this tape.\n" * 50])
def test_text_named_as_a_tape_is_unreadable(read_log, name, text):
    reading = read_log(text, name)
    assert reading.status == "unreadable"
    assert "it is not a" in reading.status_reason
