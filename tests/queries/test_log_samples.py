import pytest

from wrangler_core.queries.log_samples import log_samples
from wrangler_core.values.problems import Unreadable


def test_a_tape_is_plotted_from_a_worker_process(corpus):
    tape = min(corpus.rglob("WLC_PETRO_COMPUTED_INPUT_1.DLIS"))
    samples = log_samples(str(tape), 0)
    assert samples.curves and len(samples.curves[0].values) > 100


def test_a_damaged_tape_says_so(tmp_path):
    (tape := tmp_path / "a.dlis").write_bytes(b"no tape" * 100)
    with pytest.raises(Unreadable):
        log_samples(str(tape), 0)
