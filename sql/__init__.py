"""Alembic migrations, and the SQL Server script generated from them."""
