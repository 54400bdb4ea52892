"""Seeded property tests on a real database. Each example starts by withdrawing the one before."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wrangler_core.database.model.loads import data_load, row_support

TOPS = "dv_well_formation_top"
quickly = settings(derandomize=True, max_examples=12, deadline=None, suppress_health_check=list(HealthCheck))
uwis = st.sampled_from(["W1", "W2"])


def files(table, **columns):
    return st.tuples(st.just(table), st.lists(st.fixed_dictionaries(columns), min_size=1, max_size=4))


def any_files(depths, names):
    """With one value each for `depths` and `names`, no two statements can disagree."""
    blank_or = lambda values: st.sampled_from(["", *values])  # noqa: E731
    located = files(
        "dv_well", uwi=uwis, surface_latitude=st.just("38"), surface_longitude=st.just("-98"), county=blank_or(names)
    )
    unlocated = files("dv_well", uwi=uwis, well_name=blank_or(names))
    tops = files(
        TOPS, uwi=uwis, strat_unit=blank_or("AB"), top_depth=st.sampled_from(["1", "-1", "x"]), top_tvd=blank_or(depths)
    )
    return located | unlocated | tops


agreeing, disagreeing = any_files(["1"], ["Ann"]), any_files(["1", "2"], ["Ann", "Bo"])


def start_again(landing):
    landing.undo(*landing.query(data_load, "load_id"))
    assert not any(landing.state().values()) and not landing.query(row_support, "row_id")


def load(landing, file, **how):
    return landing.load(file[0], *file[1], **how)


def values(landing):
    """Which file owns a row may depend on the order of arrival."""
    state = landing.state()
    return {
        name: {row[:-2] for row in rows} if name.startswith("dv_") else rows
        for name, rows in state.items()
        if name != "values"
    }


@quickly
@given(st.lists(st.tuples(disagreeing, st.booleans()), min_size=1, max_size=4))
def test_rows_are_conserved(landing, loads):
    start_again(landing)
    for file, overwrite in loads:
        counts = load(landing, file, overwrite=overwrite)
        assert counts.inserted + counts.updated + counts.duplicate + counts.held == len(file[1])


@quickly
@given(st.lists(disagreeing, min_size=1, max_size=4))
def test_loading_twice_equals_loading_once(landing, loads):
    start_again(landing)
    for file in loads:
        load(landing, file)
    once = values(landing)
    for file in loads:
        counts = load(landing, file)
        assert counts.inserted == counts.updated == 0
    assert values(landing) == once


@quickly
@given(st.lists(agreeing, min_size=2, max_size=4).flatmap(lambda x: st.tuples(st.just(x), st.permutations(x))))
def test_the_order_of_arrival_does_not_matter(landing, orders):
    results = []
    for order in orders:
        start_again(landing)
        for file in order:
            load(landing, file)
        results.append(values(landing))
    assert results[0] == results[1]


@quickly
@given(st.lists(disagreeing, max_size=3), disagreeing, st.booleans())
def test_undo_restores(landing, earlier, last, overwrite):
    start_again(landing)
    for number, file in enumerate(earlier):
        load(landing, file, label=f"file {number}")
    before = landing.state()
    load(landing, last, label="last", overwrite=overwrite)
    landing.undo(landing.last_load)
    assert landing.state() == before
