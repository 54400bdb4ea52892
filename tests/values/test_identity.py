import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wrangler_core.values import hashing
from wrangler_core.values.paths import canonical_path, inventory_id
from wrangler_core.values.problems import BadValue
from wrangler_core.values.source_refs import SourceRef
from wrangler_core.values.well_ids import read_well_id
from wrangler_core.values.well_names import name_key


@pytest.mark.parametrize(
    ("stated", "state", "uwi"),
    [
        ("42-329-10001", None, "42329100010000"),
        ("15-131-20,223-00-00", None, "15131202230000"),
        ("05001095820000", None, "05001095820000"),
        ("5123080530", "Colorado", "05123080530000"),
        ("027-21517", "MT", "25027215170000"),
        ("100/01-02-003-04W5/00", None, "100010200304W500"),
        ("00/01-02-003-04W5/0", None, "100010200304W500"),
        ("NO 15/9-F-12", None, "15/9-F-12"),
        ("15_9-F-12", None, "15/9-F-12"),
        ("25/1-11", None, "25/1-11"),
        ("25/11-1", None, "25/11-1"),
        (" Poseidon 1 ", None, "POSEIDON 1"),
    ],
)
def test_a_well_id_has_one_spelling(stated, state, uwi):
    assert read_well_id(stated, state=state, vouched=True).uwi == uwi


@pytest.mark.parametrize("stated", ["5123080530", "027-21517", "4.90251E+11", "423291000100001"])
def test_a_damaged_api_number_is_never_padded_or_cut(stated):
    with pytest.raises(BadValue):
        read_well_id(stated, vouched=True)


@pytest.mark.parametrize("stated", ["UNIQUE WELL ID", "1.0", "00-000-00000", ""])
def test_a_placeholder_is_no_id(stated):
    assert read_well_id(stated, vouched=True) is None


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.text("0123456789-/ _.AFNOWß", max_size=20)
    | st.from_regex(r"\d\d?/\d\d?[A-C]?-[A-F]?-?\d\d? ?[A-T]{0,2}", fullmatch=True)
)
def test_normalising_an_id_twice_changes_nothing(text):
    try:
        once = read_well_id(text, vouched=True)
    except BadValue:
        return
    assert once is None or read_well_id(once.uwi, vouched=True).uwi == once.uwi


@pytest.mark.parametrize(
    ("spelling", "canonical"),
    [
        ("C:\\\\Users\\\\perry\\.\\x\\..\\docs\\", "C:\\Users\\perry\\docs"),
        ("\\\\\\\\srv\\\\share\\a", "\\\\srv\\share\\a"),
        ("\\\\?\\UNC\\srv\\share\\a", "\\\\srv\\share\\a"),
    ],
)
def test_a_windows_path_is_canonical_where_its_id_is_minted(spelling, canonical):
    assert canonical_path(spelling) == canonical
    assert inventory_id(spelling) == inventory_id(canonical.lower())


def test_upper_casing_keeps_a_sharp_s():
    assert inventory_id("C:\\straße") != inventory_id("C:\\strasse")


def test_a_large_files_hash_is_sampled_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(hashing, "SAMPLED_ABOVE", 1 << 20)
    (path := tmp_path / "big.sgy").write_bytes(bytes(3 << 20))
    assert [hashing.is_sampled(hashing.file_hash(str(path), full=full)) for full in (False, True)] == [True, False]


@pytest.mark.parametrize(
    "ref", [SourceRef(sheet="a, row 1", row=7), SourceRef(page=2, box=(1, 2, 30, 40)), SourceRef(line=9)]
)
def test_a_source_ref_reads_back(ref):
    assert SourceRef.parse(str(ref)) == ref


def test_a_name_is_the_same_however_it_is_split():
    assert (
        name_key('Smith "A" No. 1')
        == name_key("#1 SMITH A")
        == name_key("A-1", "Smith")
        == name_key(None, "Smith A", "01")
    )
    assert name_key("Smith 1-11") != name_key("Smith 11-1")
    assert name_key("1") is None
