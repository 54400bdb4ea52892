"""Empty databases for tests, made cheaply: on SQLite, or on the server that WRANGLER_TEST_DB names."""

import shutil
import uuid
from contextlib import closing

from sqlalchemy import select

from wrangler_core import create_database
from wrangler_core.database import server
from wrangler_core.database.bulk import insert_records
from wrangler_core.database.connection import Database, backend_for
from wrangler_core.database.model import metadata
from wrangler_core.database.model.reference import CODE_TABLES
from wrangler_core.database.server_url import server_url


class ScratchFiles:
    def __init__(self, folder):
        self._template = folder / "template.db"
        create_database(self._template)

    def fresh(self, folder):
        folder.mkdir()
        return str(shutil.copyfile(self._template, folder / "wells.db"))

    def close(self):
        pass


class ScratchServer:
    """Works only in databases that it creates beside the one in the URL, and drops them afterwards."""

    def __init__(self, target):
        self._target, self._names, self._shared, self._codes = target, [], None, {}

    def unused_url(self):
        """A database that does not exist yet."""
        self._names.append(f"wrangler_test_{uuid.uuid4().hex[:8]}")
        return server_url(self._target).set(database=self._names[-1]).render_as_string(hide_password=False)

    def fresh(self, _folder):
        if not self._shared:
            create_database(url := self.unused_url())
            self._url, self._shared = url, Database(backend_for(url))
            with self._shared.read() as connection:
                self._codes = {
                    table: connection.execute(select(table)).mappings().all() for table in CODE_TABLES.values()
                }
        with self._shared.write() as connection:
            connection.exec_driver_sql(
                "SET NOCOUNT ON; "
                + "".join(f"DELETE FROM {table.fullname}; " for table in reversed(metadata.sorted_tables))
                + "SET NOCOUNT OFF"
            )
            for table, codes in self._codes.items():
                insert_records(connection, table, codes)
        return self._url

    def share_sessions(self, monkeypatch):
        """Tests of the shared database share its sessions, as Babelfish takes seconds to warm each new one up."""
        create_engine = server.create_engine

        def engine_for(url, **options):
            if self._shared and url == self._shared.backend.engine.url:
                return self._shared.backend.engine
            return create_engine(url, **options)

        def close(backend):
            if not self._shared or backend.engine is not self._shared.backend.engine:
                backend.engine.dispose()

        monkeypatch.setattr(server, "create_engine", engine_for)
        monkeypatch.setattr(server.SqlServer, "close", close)

    def run(self, statement):
        with closing(backend_for(self._target)) as backend:
            backend.run_alone(statement)

    def close(self):
        if self._shared:
            self._shared.close()
        for name in self._names:
            self.run(f"DROP DATABASE IF EXISTS {name}")
