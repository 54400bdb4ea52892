"""The File Catalog: one module a stage."""
