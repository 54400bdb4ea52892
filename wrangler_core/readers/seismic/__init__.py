"""Seismic: SEG-Y traces and UKOOA P1/90 navigation."""
