"""Map layers: shapefile, GeoJSON, KML, KMZ and file geodatabase."""
