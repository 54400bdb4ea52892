"""Alembic's entry point. `wrangler_core.database.migrate` supplies the connection; with none, it writes T-SQL."""

from alembic import context

if context.is_offline_mode():
    context.configure(dialect_name="mssql", literal_binds=True)
else:
    context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)

with context.begin_transaction():
    context.run_migrations()
