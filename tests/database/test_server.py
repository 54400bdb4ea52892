"""What only a server can show. These run when WRANGLER_TEST_DB names one, with a login that may create others."""

import socket
import threading
import uuid
from contextlib import closing, suppress

import pytest
from sqlalchemy import select, text

import wrangler_core as core
from tests.landing.conftest import Landing
from wrangler_core.database.bulk import insert_columns, next_ids
from wrangler_core.database.connection import Database, backend_for
from wrangler_core.database.model.loads import counter
from wrangler_core.database.server_url import server_url

PASSWORD = "Test-" + uuid.uuid4().hex


def changed(target, **parts):
    return server_url(target).set(**parts).render_as_string(hide_password=False)


@pytest.fixture
def member_of(server, database, database_target):
    login = f"wrangler_test_{uuid.uuid4().hex[:8]}"

    def target_for(role):
        database.backend.run_alone(f"ALTER ROLE {role} ADD MEMBER {login}")
        return changed(database_target, username=login, password=PASSWORD)

    server.run(f"CREATE LOGIN {login} WITH PASSWORD = '{PASSWORD}'")
    database.backend.run_alone(f"CREATE USER {login} FOR LOGIN {login}")
    yield target_for
    database.backend.run_alone(f"DROP USER {login}")
    server.run(f"DROP LOGIN {login}")


def test_a_reader_browses_and_is_told_why_it_cannot_write(member_of, database):
    Landing(database).well()
    with closing(Database(backend_for(target := member_of("wrangler_reader")))) as reader:
        assert Landing(reader).landed("dv_well", "uwi") == ["W1"]
        with pytest.raises(core.WranglerError, match=r"browsing only.*wrangler_operator"):
            Landing(reader).well("W2")
        with pytest.raises(core.WranglerError, match="lacks a right"), reader.read() as connection:
            next_ids(connection, "load")
    assert core.check_database(target).read_only


def test_an_operator_loads_and_undoes_but_cannot_change_the_schema(member_of):
    with closing(Database(backend_for(member_of("wrangler_operator")))) as operator:
        landing = Landing(operator)
        assert landing.well().inserted == 1
        landing.undo(landing.last_load)
        assert landing.landed("dv_well", "uwi") == []
        with pytest.raises(core.WranglerError, match="lacks a right"), operator.write() as connection:
            connection.execute(text("CREATE TABLE dbo.mine (a INT)"))


def test_a_wrong_password_and_a_wrong_database_each_say_what_to_do(member_of, server):
    found = core.check_database(member_of("wrangler_reader"), password="wrong-secret")
    assert (found.state, "wrong-secret" in repr(found)) == ("sign_in", False)
    assert core.check_database(server.unused_url()).state == "no_database"


def test_a_password_is_found_in_the_keyring(member_of):
    target = member_of("wrangler_reader").replace(f":{PASSWORD}", "")
    assert core.check_database(target).state == "sign_in"
    core.save_password(target, PASSWORD)
    assert core.check_database(target).ok


def test_the_script_builds_a_database_that_is_ready(server):
    with closing(backend_for(url := server.unused_url())) as backend:
        backend.prepare(create=True)
        with pytest.raises(core.WranglerError, match="wrangler db create"):
            core.Workspace(url)
    like_sqlcmd = url + ("&" if "?" in url else "?") + "autocommit=true"
    with closing(backend_for(like_sqlcmd)) as backend, backend.engine.connect() as connection:
        for batch in filter(str.strip, core.schema_script().split("\nGO\n")):
            connection.exec_driver_sql(batch)
    assert core.check_database(url).ok


def test_text_too_wide_for_its_column_is_refused_and_not_cut(server, database):
    with pytest.raises(core.WranglerError, match="nothing was kept"), database.write() as connection:
        insert_columns(connection, counter, {"name": ["x" * 41], "last_id": [1]})


class Cable:
    """Carries connections to the test server, until it is cut."""

    def __init__(self, host, port):
        self._server, self._ends = (host, port), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = [self._listener.accept()[0], socket.create_connection(self._server)]
                self._ends += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)

    def cut(self):
        while self._ends:
            with closing(self._ends.pop()) as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self._listener.close()


def test_a_connection_lost_in_mid_load_keeps_nothing_and_frees_the_lock(server, database, database_target):
    url = server_url(database_target)
    if "\\" in url.host:
        pytest.skip("a named instance has no fixed port")
    with closing(Cable(url.host, url.port or 1433)) as cable:
        flaky = Database(backend_for(changed(database_target, host="127.0.0.1", port=cable.port)))
        with pytest.raises(core.WranglerError, match="connection was lost"), flaky.write() as connection:
            next_ids(connection, "load", 5)
            cable.cut()
            next_ids(connection, "row", 5)
        with database.write() as connection:
            assert connection.execute(select(counter)).all() == []
        assert Landing(flaky).well().inserted == 1
        flaky.close()
