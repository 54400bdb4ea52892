"""One module a format: a file in, plain facts and grids out. Readers never touch the database."""
