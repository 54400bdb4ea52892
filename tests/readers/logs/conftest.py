import pytest

from wrangler_core.readers.formats import read_file


@pytest.fixture
def read_log(tmp_path):
    def read(content, name="log.las", deep=False, encoding="utf-8"):
        read.path = str(tmp_path / name)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_file(read.path, deep)

    return read
