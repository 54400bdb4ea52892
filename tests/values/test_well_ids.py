import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wrangler_core.values.problems import BadValue
from wrangler_core.values.well_ids import read_well_id


@pytest.mark.parametrize(
    ("text", "state", "uwi"),
    [
        ("42-329-10001", None, "42329100010000"),
        ("15-131-20,223-00-00", None, "15131202230000"),
        ("015-131-20225-00-00", None, "15131202250000"),
        ("5123080530", "Colorado", "05123080530000"),
        ("027-21517", "KS", "15027215170000"),
        ("100/01-02-003-04W5/00", None, "100010200304W500"),
        ("00/01-02-003-04W5/0", None, "100010200304W500"),
        ("ABWI100010200304W500", None, "100010200304W500"),
        ("101/01-02-003-04W2/00", None, "101010200304W200"),
        ("NO 15/9-F-12", None, "15/9-F-12"),
        ("15_9-F-12", None, "15/9-F-12"),
        ("206/5a-3", None, "206/05A-3"),
    ],
)
def test_an_id_has_one_spelling(text, state, uwi):
    assert read_well_id(text, state=state).uwi == uwi


@pytest.mark.parametrize("text", ["UNIQUE WELL ID", "1.0", "00-000-00000", "Poseidon 1"])
def test_placeholders_and_plain_names_are_no_id(text):
    assert read_well_id(text) is None


@pytest.mark.parametrize("text", ["4.90251E+11", "027-21517", "5123080530", "383549091130801"])
def test_a_damaged_api_is_never_padded_or_cut(text):
    with pytest.raises(BadValue):
        read_well_id(text)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.from_regex(r"(NO )?\d{1,3}[-/_ ]\d{1,3}[A-W]?[- ](F-)?\d{1,5}([- ][AT\d]{1,2})?", fullmatch=True))
def test_normalising_twice_changes_nothing(text):
    try:
        once = read_well_id(text, vouched=True)
    except BadValue:
        return
    assert once is None or read_well_id(once.uwi, vouched=True).uwi == once.uwi
