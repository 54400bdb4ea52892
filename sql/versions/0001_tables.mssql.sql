CREATE SCHEMA file_catalog;
CREATE TABLE code_decision (code_table NVARCHAR(40) NOT NULL, value NVARCHAR(80) NOT NULL, standard NVARCHAR(80) NULL,
    CONSTRAINT pk_code_decision PRIMARY KEY (code_table, value));
CREATE TABLE data_load (load_id INTEGER NOT NULL, inventory_id NVARCHAR(40) NULL, origin NVARCHAR(40) NOT NULL, label
    NVARCHAR(400) NOT NULL, overwrite BIT NOT NULL, for_catalog BIT NOT NULL, loaded_at DATETIME2 NOT NULL, loaded_by
    NVARCHAR(200) NULL, summary NVARCHAR(max) NULL, CONSTRAINT pk_data_load PRIMARY KEY (load_id));
CREATE INDEX ix_data_load_inventory_id ON data_load (inventory_id);
CREATE TABLE dv_business_associate (ba_id NVARCHAR(40) NOT NULL, name NVARCHAR(255) NOT NULL, CONSTRAINT
    pk_dv_business_associate PRIMARY KEY (ba_id));
CREATE TABLE dv_column_map (fingerprint NVARCHAR(40) NOT NULL, target_table NVARCHAR(40) NOT NULL, layout NVARCHAR(max)
    NOT NULL, learned_at DATETIME2 NOT NULL, load_id INTEGER NULL, CONSTRAINT pk_dv_column_map PRIMARY KEY
    (fingerprint));
CREATE TABLE dv_column_synonym (target_table NVARCHAR(40) NOT NULL, name_key NVARCHAR(300) NOT NULL, source_name
    NVARCHAR(400) NOT NULL, target_column NVARCHAR(128) NULL, retired BIT NOT NULL, learned_at DATETIME2 NOT NULL,
    load_id INTEGER NULL, CONSTRAINT pk_dv_column_synonym PRIMARY KEY (target_table, name_key));
CREATE TABLE dv_field (field_id NVARCHAR(40) NOT NULL, name NVARCHAR(255) NOT NULL, CONSTRAINT pk_dv_field PRIMARY KEY
    (field_id));
CREATE TABLE dv_r_datum (code NVARCHAR(80) NOT NULL, description NVARCHAR(200) NULL, load_id INTEGER NULL, CONSTRAINT
    pk_dv_r_datum PRIMARY KEY (code));
CREATE TABLE dv_r_uom (code NVARCHAR(80) NOT NULL, description NVARCHAR(200) NULL, load_id INTEGER NULL, CONSTRAINT
    pk_dv_r_uom PRIMARY KEY (code));
CREATE TABLE dv_r_well_status (code NVARCHAR(80) NOT NULL, description NVARCHAR(200) NULL, load_id INTEGER NULL,
    CONSTRAINT pk_dv_r_well_status PRIMARY KEY (code));
CREATE TABLE dv_r_well_type (code NVARCHAR(80) NOT NULL, description NVARCHAR(200) NULL, load_id INTEGER NULL,
    CONSTRAINT pk_dv_r_well_type PRIMARY KEY (code));
CREATE TABLE dv_seis_set (seis_set_id NVARCHAR(60) NOT NULL, name NVARCHAR(400) NULL, dimension NVARCHAR(400) NULL, crs
    NVARCHAR(max) NULL, trace_count BIGINT NULL, sample_count BIGINT NULL, sample_interval DOUBLE PRECISION NULL,
    sample_interval_uom NVARCHAR(20) NULL, outline NVARCHAR(max) NULL, source_outline NVARCHAR(max) NULL, extras
    NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL,
    row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_seis_set PRIMARY KEY
    (row_id), CONSTRAINT uq_dv_seis_set_seis_set_id UNIQUE (seis_set_id));
CREATE INDEX ix_dv_seis_set_load_id ON dv_seis_set (load_id);
CREATE TABLE dv_spatial_layer (layer_id NVARCHAR(60) NOT NULL, name NVARCHAR(400) NULL, geometry_type NVARCHAR(400)
    NULL, crs NVARCHAR(max) NULL, feature_count BIGINT NULL, field_names NVARCHAR(max) NULL, outline NVARCHAR(max) NULL,
    source_outline NVARCHAR(max) NULL, geometry NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40)
    NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL,
    merged SMALLINT NULL, CONSTRAINT pk_dv_spatial_layer PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_spatial_layer_layer_id_row_key UNIQUE (layer_id, row_key));
CREATE INDEX ix_dv_spatial_layer_load_id ON dv_spatial_layer (load_id);
CREATE TABLE dv_target_attribute (target_table NVARCHAR(40) NOT NULL, target_column NVARCHAR(128) NOT NULL, data_type
    NVARCHAR(40) NOT NULL, width INTEGER NULL, is_nullable BIT NOT NULL, CONSTRAINT pk_dv_target_attribute PRIMARY KEY
    (target_table, target_column));
CREATE TABLE dv_well_value (uwi NVARCHAR(40) NOT NULL, stated_id BIGINT NOT NULL, [column] NVARCHAR(40) NOT NULL, value
    NVARCHAR(max) NOT NULL, source NVARCHAR(400) NOT NULL, standing NVARCHAR(40) NOT NULL, inventory_id NVARCHAR(40)
    NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NOT NULL, CONSTRAINT pk_dv_well_value PRIMARY KEY (uwi,
    stated_id, [column]));
CREATE INDEX ix_dv_well_value_rivals ON dv_well_value (uwi) WHERE standing = N'rival';
CREATE TABLE entity_name (kind NVARCHAR(40) NOT NULL, name_key NVARCHAR(255) NOT NULL, entity_id NVARCHAR(40) NOT NULL,
    CONSTRAINT pk_entity_name PRIMARY KEY (kind, name_key));
CREATE TABLE file_catalog.cat_prod_entity (prod_entity_id NVARCHAR(250) NULL, uwi NVARCHAR(40) NULL, pool NVARCHAR(4000)
    NULL, field_name NVARCHAR(4000) NULL, alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason
    NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id
    BIGINT NOT NULL, CONSTRAINT pk_cat_prod_entity PRIMARY KEY (row_id));
CREATE INDEX ix_cat_prod_entity_hold_reason ON file_catalog.cat_prod_entity (hold_reason);
CREATE INDEX ix_cat_prod_entity_load_id ON file_catalog.cat_prod_entity (load_id);
CREATE TABLE file_catalog.cat_prod_volume (prod_entity_id NVARCHAR(250) NULL, uwi NVARCHAR(40) NULL, pool NVARCHAR(4000)
    NULL, field_name NVARCHAR(4000) NULL, period_start DATE NULL, period_type NVARCHAR(20) NULL, oil_volume DOUBLE
    PRECISION NULL, gas_volume DOUBLE PRECISION NULL, water_volume DOUBLE PRECISION NULL, condensate_volume DOUBLE
    PRECISION NULL, water_injected_volume DOUBLE PRECISION NULL, gas_injected_volume DOUBLE PRECISION NULL, oil_uom
    NVARCHAR(40) NULL, gas_uom NVARCHAR(40) NULL, water_uom NVARCHAR(40) NULL, condensate_uom NVARCHAR(40) NULL,
    water_injected_uom NVARCHAR(40) NULL, gas_injected_uom NVARCHAR(40) NULL, days_on DOUBLE PRECISION NULL, hours_on
    DOUBLE PRECISION NULL, alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL,
    hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40)
    NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT
    pk_cat_prod_volume PRIMARY KEY (row_id));
CREATE INDEX ix_cat_prod_volume_hold_reason ON file_catalog.cat_prod_volume (hold_reason);
CREATE INDEX ix_cat_prod_volume_load_id ON file_catalog.cat_prod_volume (load_id);
CREATE TABLE file_catalog.cat_seis_line (seis_set_id NVARCHAR(60) NULL, name NVARCHAR(4000) NULL, crs NVARCHAR(max)
    NULL, point_count BIGINT NULL, track NVARCHAR(max) NULL, source_track NVARCHAR(max) NULL, hold_reason NVARCHAR(40)
    NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id
    NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL,
    CONSTRAINT pk_cat_seis_line PRIMARY KEY (row_id));
CREATE INDEX ix_cat_seis_line_hold_reason ON file_catalog.cat_seis_line (hold_reason);
CREATE INDEX ix_cat_seis_line_load_id ON file_catalog.cat_seis_line (load_id);
CREATE TABLE file_catalog.cat_seis_set (seis_set_id NVARCHAR(60) NULL, name NVARCHAR(4000) NULL, dimension
    NVARCHAR(4000) NULL, crs NVARCHAR(max) NULL, trace_count BIGINT NULL, sample_count BIGINT NULL, sample_interval
    DOUBLE PRECISION NULL, sample_interval_uom NVARCHAR(4000) NULL, outline NVARCHAR(max) NULL, source_outline
    NVARCHAR(max) NULL, hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras
    NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key
    BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT pk_cat_seis_set PRIMARY KEY (row_id));
CREATE INDEX ix_cat_seis_set_hold_reason ON file_catalog.cat_seis_set (hold_reason);
CREATE INDEX ix_cat_seis_set_load_id ON file_catalog.cat_seis_set (load_id);
CREATE TABLE file_catalog.cat_spatial_layer (layer_id NVARCHAR(60) NULL, name NVARCHAR(4000) NULL, geometry_type
    NVARCHAR(4000) NULL, crs NVARCHAR(max) NULL, feature_count BIGINT NULL, field_names NVARCHAR(max) NULL, outline
    NVARCHAR(max) NULL, source_outline NVARCHAR(max) NULL, geometry NVARCHAR(max) NULL, hold_reason NVARCHAR(40) NULL,
    hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40)
    NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT
    pk_cat_spatial_layer PRIMARY KEY (row_id));
CREATE INDEX ix_cat_spatial_layer_hold_reason ON file_catalog.cat_spatial_layer (hold_reason);
CREATE INDEX ix_cat_spatial_layer_load_id ON file_catalog.cat_spatial_layer (load_id);
CREATE TABLE file_catalog.cat_well (uwi NVARCHAR(40) NULL, well_name NVARCHAR(4000) NULL, well_number NVARCHAR(4000)
    NULL, lease_name NVARCHAR(4000) NULL, operator_name NVARCHAR(4000) NULL, field_name NVARCHAR(4000) NULL, country
    NVARCHAR(4000) NULL, province_state NVARCHAR(4000) NULL, county NVARCHAR(4000) NULL, basin NVARCHAR(4000) NULL,
    well_status NVARCHAR(80) NULL, well_type NVARCHAR(80) NULL, spud_date DATE NULL, completion_date DATE NULL,
    total_depth DOUBLE PRECISION NULL, total_depth_uom NVARCHAR(40) NULL, total_tvd DOUBLE PRECISION NULL, total_tvd_uom
    NVARCHAR(40) NULL, plugback_depth DOUBLE PRECISION NULL, plugback_depth_uom NVARCHAR(40) NULL, water_depth DOUBLE
    PRECISION NULL, water_depth_uom NVARCHAR(40) NULL, datum_elevation DOUBLE PRECISION NULL, datum_elevation_uom
    NVARCHAR(40) NULL, datum_type NVARCHAR(80) NULL, ground_elevation DOUBLE PRECISION NULL, ground_elevation_uom
    NVARCHAR(40) NULL, source_x DOUBLE PRECISION NULL, source_y DOUBLE PRECISION NULL, source_crs NVARCHAR(max) NULL,
    surface_latitude DOUBLE PRECISION NULL, surface_longitude DOUBLE PRECISION NULL, remark NVARCHAR(max) NULL,
    uwi_scheme NVARCHAR(4000) NULL, operator_ba_id NVARCHAR(4000) NULL, field_id NVARCHAR(4000) NULL, h3_coord_hash
    NVARCHAR(4000) NULL, uwi_stated NVARCHAR(4000) NULL, location_note NVARCHAR(4000) NULL, name_key NVARCHAR(4000)
    NULL, h3_r4 NVARCHAR(4000) NULL, h3_r5 NVARCHAR(4000) NULL, h3_r6 NVARCHAR(4000) NULL, h3_r7 NVARCHAR(4000) NULL,
    alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail
    NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, places NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id
    NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL,
    CONSTRAINT pk_cat_well PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_hold_reason ON file_catalog.cat_well (hold_reason);
CREATE INDEX ix_cat_well_load_id ON file_catalog.cat_well (load_id);
CREATE INDEX ix_cat_well_uwi ON file_catalog.cat_well (uwi);
CREATE TABLE file_catalog.cat_well_alias (uwi NVARCHAR(40) NULL, namespace NVARCHAR(60) NULL, alias NVARCHAR(200) NULL,
    hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id
    BIGINT NOT NULL, CONSTRAINT pk_cat_well_alias PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_alias_hold_reason ON file_catalog.cat_well_alias (hold_reason);
CREATE INDEX ix_cat_well_alias_load_id ON file_catalog.cat_well_alias (load_id);
CREATE TABLE file_catalog.cat_well_casing (uwi NVARCHAR(40) NULL, casing_type NVARCHAR(4000) NULL, grade NVARCHAR(4000)
    NULL, outer_diameter DOUBLE PRECISION NULL, hole_diameter DOUBLE PRECISION NULL, weight DOUBLE PRECISION NULL,
    top_depth DOUBLE PRECISION NULL, base_depth DOUBLE PRECISION NULL, hole_depth DOUBLE PRECISION NULL, diameter_uom
    NVARCHAR(40) NULL, weight_uom NVARCHAR(40) NULL, depth_uom NVARCHAR(40) NULL, remark NVARCHAR(max) NULL, alias
    NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max)
    NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400)
    NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT pk_cat_well_casing PRIMARY KEY
    (row_id));
CREATE INDEX ix_cat_well_casing_hold_reason ON file_catalog.cat_well_casing (hold_reason);
CREATE INDEX ix_cat_well_casing_load_id ON file_catalog.cat_well_casing (load_id);
CREATE TABLE file_catalog.cat_well_completion (uwi NVARCHAR(40) NULL, top_depth DOUBLE PRECISION NULL, base_depth DOUBLE
    PRECISION NULL, gross_thickness DOUBLE PRECISION NULL, net_pay DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL,
    completion_date DATE NULL, strat_unit NVARCHAR(4000) NULL, completion_type NVARCHAR(4000) NULL, treatment
    NVARCHAR(max) NULL, oil_rate DOUBLE PRECISION NULL, gas_rate DOUBLE PRECISION NULL, water_rate DOUBLE PRECISION
    NULL, choke_size DOUBLE PRECISION NULL, oil_rate_uom NVARCHAR(40) NULL, gas_rate_uom NVARCHAR(40) NULL,
    water_rate_uom NVARCHAR(40) NULL, choke_uom NVARCHAR(40) NULL, remark NVARCHAR(max) NULL, alias NVARCHAR(200) NULL,
    alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated
    NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL,
    load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT pk_cat_well_completion PRIMARY KEY
    (row_id));
CREATE INDEX ix_cat_well_completion_hold_reason ON file_catalog.cat_well_completion (hold_reason);
CREATE INDEX ix_cat_well_completion_load_id ON file_catalog.cat_well_completion (load_id);
CREATE TABLE file_catalog.cat_well_core (uwi NVARCHAR(40) NULL, core_id NVARCHAR(100) NULL, top_depth DOUBLE PRECISION
    NULL, base_depth DOUBLE PRECISION NULL, recovered_length DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL,
    strat_unit NVARCHAR(4000) NULL, core_type NVARCHAR(4000) NULL, remark NVARCHAR(max) NULL, alias NVARCHAR(200) NULL,
    alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated
    NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL,
    load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT pk_cat_well_core PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_core_hold_reason ON file_catalog.cat_well_core (hold_reason);
CREATE INDEX ix_cat_well_core_load_id ON file_catalog.cat_well_core (load_id);
CREATE TABLE file_catalog.cat_well_core_sample (uwi NVARCHAR(40) NULL, core_id NVARCHAR(100) NULL, sample_number
    NVARCHAR(4000) NULL, sample_depth DOUBLE PRECISION NULL, porosity DOUBLE PRECISION NULL, permeability DOUBLE
    PRECISION NULL, vertical_permeability DOUBLE PRECISION NULL, grain_density DOUBLE PRECISION NULL, oil_saturation
    DOUBLE PRECISION NULL, water_saturation DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, porosity_uom
    NVARCHAR(40) NULL, permeability_uom NVARCHAR(40) NULL, density_uom NVARCHAR(40) NULL, saturation_uom NVARCHAR(40)
    NULL, remark NVARCHAR(max) NULL, alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason
    NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id
    BIGINT NOT NULL, CONSTRAINT pk_cat_well_core_sample PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_core_sample_hold_reason ON file_catalog.cat_well_core_sample (hold_reason);
CREATE INDEX ix_cat_well_core_sample_load_id ON file_catalog.cat_well_core_sample (load_id);
CREATE TABLE file_catalog.cat_well_dir_srvy_hdr (uwi NVARCHAR(40) NULL, survey_id NVARCHAR(100) NULL, north_reference
    NVARCHAR(40) NULL, survey_kind NVARCHAR(40) NULL, alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL,
    hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id
    BIGINT NOT NULL, CONSTRAINT pk_cat_well_dir_srvy_hdr PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_dir_srvy_hdr_hold_reason ON file_catalog.cat_well_dir_srvy_hdr (hold_reason);
CREATE INDEX ix_cat_well_dir_srvy_hdr_load_id ON file_catalog.cat_well_dir_srvy_hdr (load_id);
CREATE TABLE file_catalog.cat_well_dir_srvy_sta (uwi NVARCHAR(40) NULL, survey_id NVARCHAR(100) NULL, md DOUBLE
    PRECISION NULL, inclination DOUBLE PRECISION NULL, azimuth DOUBLE PRECISION NULL, tvd DOUBLE PRECISION NULL,
    ns_offset DOUBLE PRECISION NULL, ew_offset DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, north_reference
    NVARCHAR(40) NULL, survey_kind NVARCHAR(40) NULL, alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL,
    hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id
    BIGINT NOT NULL, CONSTRAINT pk_cat_well_dir_srvy_sta PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_dir_srvy_sta_hold_reason ON file_catalog.cat_well_dir_srvy_sta (hold_reason);
CREATE INDEX ix_cat_well_dir_srvy_sta_load_id ON file_catalog.cat_well_dir_srvy_sta (load_id);
CREATE TABLE file_catalog.cat_well_dst (uwi NVARCHAR(40) NULL, test_number NVARCHAR(4000) NULL, top_depth DOUBLE
    PRECISION NULL, base_depth DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, test_date DATE NULL, strat_unit
    NVARCHAR(4000) NULL, initial_flow_pressure DOUBLE PRECISION NULL, final_flow_pressure DOUBLE PRECISION NULL,
    initial_shut_in_pressure DOUBLE PRECISION NULL, final_shut_in_pressure DOUBLE PRECISION NULL, pressure_uom
    NVARCHAR(40) NULL, oil_rate DOUBLE PRECISION NULL, gas_rate DOUBLE PRECISION NULL, water_rate DOUBLE PRECISION NULL,
    choke_size DOUBLE PRECISION NULL, oil_rate_uom NVARCHAR(40) NULL, gas_rate_uom NVARCHAR(40) NULL, water_rate_uom
    NVARCHAR(40) NULL, choke_uom NVARCHAR(40) NULL, recovery NVARCHAR(max) NULL, remark NVARCHAR(max) NULL, alias
    NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max)
    NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400)
    NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT pk_cat_well_dst PRIMARY KEY
    (row_id));
CREATE INDEX ix_cat_well_dst_hold_reason ON file_catalog.cat_well_dst (hold_reason);
CREATE INDEX ix_cat_well_dst_load_id ON file_catalog.cat_well_dst (load_id);
CREATE TABLE file_catalog.cat_well_formation_top (uwi NVARCHAR(40) NULL, strat_unit NVARCHAR(4000) NULL, top_depth
    DOUBLE PRECISION NULL, base_depth DOUBLE PRECISION NULL, top_tvd DOUBLE PRECISION NULL, top_tvdss DOUBLE PRECISION
    NULL, base_tvd DOUBLE PRECISION NULL, base_tvdss DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, rank
    NVARCHAR(4000) NULL, qualifier NVARCHAR(4000) NULL, interpreter NVARCHAR(4000) NULL, remark NVARCHAR(max) NULL,
    alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail
    NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref
    NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT
    pk_cat_well_formation_top PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_formation_top_hold_reason ON file_catalog.cat_well_formation_top (hold_reason);
CREATE INDEX ix_cat_well_formation_top_load_id ON file_catalog.cat_well_formation_top (load_id);
CREATE TABLE file_catalog.cat_well_log (uwi NVARCHAR(40) NULL, log_id NVARCHAR(60) NULL, name NVARCHAR(4000) NULL,
    index_type NVARCHAR(4000) NULL, index_uom NVARCHAR(4000) NULL, top_depth DOUBLE PRECISION NULL, base_depth DOUBLE
    PRECISION NULL, step DOUBLE PRECISION NULL, log_index BIGINT NULL, sample_count BIGINT NULL, alias NVARCHAR(200)
    NULL, alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated
    NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL,
    load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT pk_cat_well_log PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_log_hold_reason ON file_catalog.cat_well_log (hold_reason);
CREATE INDEX ix_cat_well_log_load_id ON file_catalog.cat_well_log (load_id);
CREATE TABLE file_catalog.cat_well_log_curve (uwi NVARCHAR(40) NULL, log_id NVARCHAR(60) NULL, curve_index BIGINT NULL,
    mnemonic NVARCHAR(4000) NULL, unit NVARCHAR(4000) NULL, description NVARCHAR(max) NULL, value_count BIGINT NULL,
    min_value DOUBLE PRECISION NULL, max_value DOUBLE PRECISION NULL, mean_value DOUBLE PRECISION NULL, quality_flags
    NVARCHAR(4000) NULL, alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL,
    hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40)
    NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT
    pk_cat_well_log_curve PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_log_curve_hold_reason ON file_catalog.cat_well_log_curve (hold_reason);
CREATE INDEX ix_cat_well_log_curve_load_id ON file_catalog.cat_well_log_curve (load_id);
CREATE TABLE file_catalog.cat_well_perforation (uwi NVARCHAR(40) NULL, top_depth DOUBLE PRECISION NULL, base_depth
    DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, perforation_date DATE NULL, strat_unit NVARCHAR(4000) NULL,
    shot_density DOUBLE PRECISION NULL, remark NVARCHAR(max) NULL, alias NVARCHAR(200) NULL, alias_namespace
    NVARCHAR(60) NULL, hold_reason NVARCHAR(40) NULL, hold_detail NVARCHAR(max) NULL, stated NVARCHAR(max) NULL, extras
    NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, load_id INTEGER NULL, row_key
    BIGINT NULL, row_id BIGINT NOT NULL, CONSTRAINT pk_cat_well_perforation PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_perforation_hold_reason ON file_catalog.cat_well_perforation (hold_reason);
CREATE INDEX ix_cat_well_perforation_load_id ON file_catalog.cat_well_perforation (load_id);
CREATE TABLE file_catalog.catalog_run (run_id INTEGER NOT NULL, root NVARCHAR(4000) NOT NULL, started_at DATETIME2 NOT
    NULL, report NVARCHAR(max) NOT NULL, CONSTRAINT pk_catalog_run PRIMARY KEY (run_id));
CREATE TABLE file_catalog.file_assignment (inventory_id NVARCHAR(40) NOT NULL, uwi NVARCHAR(40) NOT NULL, assigned_at
    DATETIME2 NOT NULL, CONSTRAINT pk_file_assignment PRIMARY KEY (inventory_id));
CREATE TABLE file_catalog.file_fact_decision (inventory_id NVARCHAR(40) NOT NULL, column_name NVARCHAR(40) NOT NULL,
    value_read NVARCHAR(400) NOT NULL, standing NVARCHAR(max) NOT NULL, decided_by NVARCHAR(200) NOT NULL, decided_at
    DATETIME2 NOT NULL, CONSTRAINT pk_file_fact_decision PRIMARY KEY (inventory_id, column_name));
CREATE TABLE file_catalog.file_grid (inventory_id NVARCHAR(40) NOT NULL, grid_index INTEGER NOT NULL, table_id
    NVARCHAR(40) NOT NULL, state NVARCHAR(40) NOT NULL, target_table NVARCHAR(40) NULL, reason NVARCHAR(40) NULL,
    reasons NVARCHAR(max) NOT NULL, source_ref NVARCHAR(400) NULL, row_count INTEGER NOT NULL, needs_well BIT NOT NULL,
    vocabulary NVARCHAR(40) NOT NULL, CONSTRAINT pk_file_grid PRIMARY KEY (inventory_id, grid_index));
CREATE INDEX ix_file_grid_state ON file_catalog.file_grid (state);
CREATE INDEX ix_file_grid_table_id ON file_catalog.file_grid (table_id);
CREATE INDEX ix_file_grid_vocabulary ON file_catalog.file_grid (vocabulary);
CREATE TABLE file_catalog.file_grid_decision (inventory_id NVARCHAR(40) NOT NULL, table_id NVARCHAR(40) NOT NULL,
    decision NVARCHAR(40) NOT NULL, target_table NVARCHAR(40) NULL, mapping NVARCHAR(max) NOT NULL, decided_by
    NVARCHAR(200) NOT NULL, decided_at DATETIME2 NOT NULL, CONSTRAINT pk_file_grid_decision PRIMARY KEY (inventory_id,
    table_id));
CREATE TABLE file_catalog.file_grid_unclaimed (inventory_id NVARCHAR(40) NOT NULL, grid_index INTEGER NOT NULL, position
    INTEGER NOT NULL, name_key NVARCHAR(300) NOT NULL, header NVARCHAR(400) NOT NULL, example NVARCHAR(200) NULL,
    CONSTRAINT pk_file_grid_unclaimed PRIMARY KEY (inventory_id, grid_index, position));
CREATE TABLE file_catalog.file_reading (inventory_id NVARCHAR(40) NOT NULL, reading VARBINARY(max) NOT NULL, CONSTRAINT
    pk_file_reading PRIMARY KEY (inventory_id));
CREATE TABLE file_catalog.file_search (inventory_id NVARCHAR(40) NOT NULL, slot BIGINT NOT NULL, CONSTRAINT
    pk_file_search PRIMARY KEY (inventory_id));
CREATE INDEX ix_file_search_slot ON file_catalog.file_search (slot);
CREATE TABLE file_catalog.file_seis_header (inventory_id NVARCHAR(40) NOT NULL, survey_name NVARCHAR(400) NULL,
    dimension NVARCHAR(40) NULL, crs NVARCHAR(max) NULL, trace_count BIGINT NULL, sample_count INTEGER NULL,
    sample_interval DOUBLE PRECISION NULL, CONSTRAINT pk_file_seis_header PRIMARY KEY (inventory_id));
CREATE TABLE file_catalog.file_text (inventory_id NVARCHAR(40) NOT NULL, page INTEGER NOT NULL, text NVARCHAR(max) NOT
    NULL, CONSTRAINT pk_file_text PRIMARY KEY (inventory_id, page));
CREATE TABLE file_catalog.file_unconfirmed_fact (inventory_id NVARCHAR(40) NOT NULL, column_name NVARCHAR(40) NOT NULL,
    value NVARCHAR(400) NOT NULL, source_ref NVARCHAR(400) NULL, CONSTRAINT pk_file_unconfirmed_fact PRIMARY KEY
    (inventory_id, column_name));
CREATE TABLE file_catalog.file_well_header (inventory_id NVARCHAR(40) NOT NULL, uwi NVARCHAR(40) NULL, uwi_source
    NVARCHAR(40) NULL, stated_uwi NVARCHAR(40) NULL, name_key NVARCHAR(255) NULL, well_name NVARCHAR(255) NULL,
    operator_name NVARCHAR(255) NULL, field_name NVARCHAR(255) NULL, county NVARCHAR(255) NULL, province_state
    NVARCHAR(255) NULL, country NVARCHAR(255) NULL, total_depth DOUBLE PRECISION NULL, total_depth_uom NVARCHAR(40)
    NULL, spud_date DATE NULL, surface_latitude DOUBLE PRECISION NULL, surface_longitude DOUBLE PRECISION NULL, filled
    NVARCHAR(max) NULL, suggestions NVARCHAR(max) NULL, CONSTRAINT pk_file_well_header PRIMARY KEY (inventory_id));
CREATE INDEX ix_file_well_header_name_key ON file_catalog.file_well_header (name_key);
CREATE INDEX ix_file_well_header_uwi ON file_catalog.file_well_header (uwi);
CREATE TABLE file_catalog.file_word (word NVARCHAR(48) NOT NULL, segment INTEGER NOT NULL, members NVARCHAR(64) NOT
    NULL, CONSTRAINT pk_file_word PRIMARY KEY (word, segment));
CREATE TABLE file_catalog.global_file_catalog (inventory_id NVARCHAR(40) NOT NULL, file_path NVARCHAR(4000) NOT NULL,
    file_name NVARCHAR(400) NOT NULL, extension NVARCHAR(40) NULL, file_group NVARCHAR(40) NULL, file_size BIGINT NULL,
    modified_ns BIGINT NULL, origin NVARCHAR(40) NOT NULL, file_hash NVARCHAR(40) NULL, duplicate_group NVARCHAR(40)
    NULL, status NVARCHAR(40) NOT NULL, status_reason NVARCHAR(max) NULL, kind NVARCHAR(40) NULL, document_type
    NVARCHAR(80) NULL, matched_uwi NVARCHAR(40) NULL, tier NVARCHAR(40) NULL, tier_reason NVARCHAR(1000) NULL,
    next_stage NVARCHAR(40) NULL, reader_version INTEGER NULL, deep_version INTEGER NULL, catalogued_at DATETIME2 NULL,
    CONSTRAINT pk_global_file_catalog PRIMARY KEY (inventory_id));
CREATE INDEX ix_global_file_catalog_duplicate_group ON file_catalog.global_file_catalog (duplicate_group);
CREATE INDEX ix_global_file_catalog_file_hash ON file_catalog.global_file_catalog (file_hash);
CREATE INDEX ix_global_file_catalog_kind_file_name ON file_catalog.global_file_catalog (kind, file_name);
CREATE INDEX ix_global_file_catalog_matched_uwi ON file_catalog.global_file_catalog (matched_uwi);
CREATE INDEX ix_global_file_catalog_next_stage ON file_catalog.global_file_catalog (next_stage);
CREATE INDEX ix_global_file_catalog_status ON file_catalog.global_file_catalog (status);
CREATE INDEX ix_global_file_catalog_tier ON file_catalog.global_file_catalog (tier);
CREATE TABLE file_catalog.vault_copy (inventory_id NVARCHAR(40) NOT NULL, member INTEGER NOT NULL, vault_path
    NVARCHAR(4000) NOT NULL, file_hash NVARCHAR(40) NOT NULL, file_size BIGINT NOT NULL, modified_ns BIGINT NOT NULL,
    CONSTRAINT pk_vault_copy PRIMARY KEY (inventory_id, member));
CREATE TABLE id_counter (name NVARCHAR(40) NOT NULL, last_id BIGINT NOT NULL, CONSTRAINT pk_id_counter PRIMARY KEY
    (name));
CREATE TABLE log_name (uwi NVARCHAR(40) NOT NULL, inventory_id NVARCHAR(40) NOT NULL, log_index INTEGER NOT NULL,
    file_hash NVARCHAR(40) NOT NULL, log_id NVARCHAR(60) NOT NULL, CONSTRAINT pk_log_name PRIMARY KEY (uwi,
    inventory_id, log_index));
CREATE TABLE ref_import (import_id INTEGER NOT NULL, inventory_id NVARCHAR(40) NOT NULL, file_path NVARCHAR(4000) NOT
    NULL, imported_at DATETIME2 NOT NULL, CONSTRAINT pk_ref_import PRIMARY KEY (import_id));
CREATE TABLE ref_well_master (uwi NVARCHAR(40) NOT NULL, well_name NVARCHAR(255) NULL, well_number NVARCHAR(255) NULL,
    lease_name NVARCHAR(255) NULL, operator_name NVARCHAR(255) NULL, field_name NVARCHAR(255) NULL, country
    NVARCHAR(200) NULL, province_state NVARCHAR(200) NULL, county NVARCHAR(200) NULL, basin NVARCHAR(200) NULL,
    well_status NVARCHAR(80) NULL, well_type NVARCHAR(80) NULL, spud_date DATE NULL, completion_date DATE NULL,
    total_depth DOUBLE PRECISION NULL, total_depth_uom NVARCHAR(40) NULL, total_tvd DOUBLE PRECISION NULL, total_tvd_uom
    NVARCHAR(40) NULL, plugback_depth DOUBLE PRECISION NULL, plugback_depth_uom NVARCHAR(40) NULL, water_depth DOUBLE
    PRECISION NULL, water_depth_uom NVARCHAR(40) NULL, datum_elevation DOUBLE PRECISION NULL, datum_elevation_uom
    NVARCHAR(40) NULL, datum_type NVARCHAR(80) NULL, ground_elevation DOUBLE PRECISION NULL, ground_elevation_uom
    NVARCHAR(40) NULL, source_x DOUBLE PRECISION NULL, source_y DOUBLE PRECISION NULL, source_crs NVARCHAR(max) NULL,
    surface_latitude DOUBLE PRECISION NULL, surface_longitude DOUBLE PRECISION NULL, remark NVARCHAR(max) NULL,
    location_note NVARCHAR(400) NULL, alias NVARCHAR(200) NULL, alias_namespace NVARCHAR(60) NULL, name_hash BIGINT
    NULL, lease_hash BIGINT NULL, drilling_hash BIGINT NULL, import_id INTEGER NOT NULL, source_ref NVARCHAR(400) NOT
    NULL, CONSTRAINT pk_ref_well_master PRIMARY KEY (uwi));
CREATE INDEX ix_ref_well_master_alias ON ref_well_master (alias);
CREATE INDEX ix_ref_well_master_drilling_hash ON ref_well_master (drilling_hash);
CREATE INDEX ix_ref_well_master_lease_hash ON ref_well_master (lease_hash);
CREATE INDEX ix_ref_well_master_name_hash ON ref_well_master (name_hash);
CREATE TABLE row_history (stated_id BIGINT NOT NULL, column_name NVARCHAR(40) NOT NULL, table_name NVARCHAR(40) NOT
    NULL, row_id BIGINT NOT NULL, old_value NVARCHAR(max) NULL, new_value NVARCHAR(max) NULL, load_id INTEGER NOT NULL,
    CONSTRAINT pk_row_history PRIMARY KEY (stated_id, column_name));
CREATE INDEX ix_row_history_row_id ON row_history (row_id);
CREATE TABLE row_support (stated_id BIGINT NOT NULL, table_name NVARCHAR(40) NOT NULL, row_id BIGINT NOT NULL, load_id
    INTEGER NOT NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NULL, outcome NVARCHAR(40) NOT NULL,
    statement NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, CONSTRAINT pk_row_support PRIMARY KEY (stated_id));
CREATE INDEX ix_row_support_load_id_table_name ON row_support (load_id, table_name);
CREATE INDEX ix_row_support_row_id ON row_support (row_id);
CREATE TABLE dv_seis_line (seis_set_id NVARCHAR(60) NOT NULL, name NVARCHAR(400) NULL, crs NVARCHAR(max) NULL,
    point_count BIGINT NULL, track NVARCHAR(max) NULL, source_track NVARCHAR(max) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT
    NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_seis_line PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_seis_line_seis_set_id_row_key UNIQUE (seis_set_id, row_key), CONSTRAINT fk_dv_seis_line_seis_set_id FOREIGN
    KEY(seis_set_id) REFERENCES dv_seis_set (seis_set_id));
CREATE INDEX ix_dv_seis_line_load_id ON dv_seis_line (load_id);
CREATE TABLE dv_well (uwi NVARCHAR(40) NOT NULL, well_name NVARCHAR(255) NULL, well_number NVARCHAR(255) NULL,
    lease_name NVARCHAR(255) NULL, operator_name NVARCHAR(255) NULL, field_name NVARCHAR(255) NULL, country
    NVARCHAR(200) NULL, province_state NVARCHAR(200) NULL, county NVARCHAR(200) NULL, basin NVARCHAR(200) NULL,
    well_status NVARCHAR(80) NULL, well_type NVARCHAR(80) NULL, spud_date DATE NULL, completion_date DATE NULL,
    total_depth DOUBLE PRECISION NULL, total_depth_uom NVARCHAR(40) NULL, total_tvd DOUBLE PRECISION NULL, total_tvd_uom
    NVARCHAR(40) NULL, plugback_depth DOUBLE PRECISION NULL, plugback_depth_uom NVARCHAR(40) NULL, water_depth DOUBLE
    PRECISION NULL, water_depth_uom NVARCHAR(40) NULL, datum_elevation DOUBLE PRECISION NULL, datum_elevation_uom
    NVARCHAR(40) NULL, datum_type NVARCHAR(80) NULL, ground_elevation DOUBLE PRECISION NULL, ground_elevation_uom
    NVARCHAR(40) NULL, source_x DOUBLE PRECISION NULL, source_y DOUBLE PRECISION NULL, source_crs NVARCHAR(max) NULL,
    surface_latitude DOUBLE PRECISION NULL, surface_longitude DOUBLE PRECISION NULL, remark NVARCHAR(max) NULL,
    uwi_scheme NVARCHAR(40) NULL, operator_ba_id NVARCHAR(40) NULL, field_id NVARCHAR(40) NULL, h3_coord_hash
    NVARCHAR(40) NULL, uwi_stated NVARCHAR(400) NULL, location_note NVARCHAR(400) NULL, name_key NVARCHAR(255) NULL,
    h3_r4 NVARCHAR(16) NULL, h3_r5 NVARCHAR(16) NULL, h3_r6 NVARCHAR(16) NULL, h3_r7 NVARCHAR(16) NULL, extras
    NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL,
    row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well PRIMARY KEY (row_id),
    CONSTRAINT uq_dv_well_uwi UNIQUE (uwi), CONSTRAINT fk_dv_well_well_status FOREIGN KEY(well_status) REFERENCES
    dv_r_well_status (code), CONSTRAINT fk_dv_well_well_type FOREIGN KEY(well_type) REFERENCES dv_r_well_type (code),
    CONSTRAINT fk_dv_well_datum_type FOREIGN KEY(datum_type) REFERENCES dv_r_datum (code));
CREATE INDEX ix_dv_well_load_id ON dv_well (load_id);
CREATE INDEX ix_dv_well_name_key ON dv_well (name_key);
CREATE TABLE dv_prod_entity (prod_entity_id NVARCHAR(250) NOT NULL, uwi NVARCHAR(40) NULL, pool NVARCHAR(200) NULL,
    field_name NVARCHAR(200) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400)
    NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL,
    CONSTRAINT pk_dv_prod_entity PRIMARY KEY (row_id), CONSTRAINT uq_dv_prod_entity_prod_entity_id UNIQUE
    (prod_entity_id), CONSTRAINT fk_dv_prod_entity_uwi FOREIGN KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_prod_entity_load_id ON dv_prod_entity (load_id);
CREATE INDEX ix_dv_prod_entity_uwi ON dv_prod_entity (uwi);
CREATE TABLE dv_well_alias (uwi NVARCHAR(40) NOT NULL, namespace NVARCHAR(60) NOT NULL, alias NVARCHAR(200) NOT NULL,
    extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT
    NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_alias PRIMARY KEY
    (row_id), CONSTRAINT uq_dv_well_alias_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_alias_uwi FOREIGN
    KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_alias_alias ON dv_well_alias (alias);
CREATE INDEX ix_dv_well_alias_load_id ON dv_well_alias (load_id);
CREATE TABLE dv_well_casing (uwi NVARCHAR(40) NOT NULL, casing_type NVARCHAR(200) NULL, grade NVARCHAR(200) NULL,
    outer_diameter DOUBLE PRECISION NULL, hole_diameter DOUBLE PRECISION NULL, weight DOUBLE PRECISION NULL, top_depth
    DOUBLE PRECISION NULL, base_depth DOUBLE PRECISION NULL, hole_depth DOUBLE PRECISION NULL, diameter_uom NVARCHAR(40)
    NULL, weight_uom NVARCHAR(40) NULL, depth_uom NVARCHAR(40) NULL, remark NVARCHAR(max) NULL, extras NVARCHAR(max)
    NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT
    NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_casing PRIMARY KEY (row_id),
    CONSTRAINT uq_dv_well_casing_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_casing_uwi FOREIGN KEY(uwi)
    REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_casing_load_id ON dv_well_casing (load_id);
CREATE TABLE dv_well_completion (uwi NVARCHAR(40) NOT NULL, top_depth DOUBLE PRECISION NULL, base_depth DOUBLE PRECISION
    NULL, gross_thickness DOUBLE PRECISION NULL, net_pay DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL,
    completion_date DATE NULL, strat_unit NVARCHAR(200) NULL, completion_type NVARCHAR(200) NULL, treatment
    NVARCHAR(max) NULL, oil_rate DOUBLE PRECISION NULL, gas_rate DOUBLE PRECISION NULL, water_rate DOUBLE PRECISION
    NULL, choke_size DOUBLE PRECISION NULL, oil_rate_uom NVARCHAR(40) NULL, gas_rate_uom NVARCHAR(40) NULL,
    water_rate_uom NVARCHAR(40) NULL, choke_uom NVARCHAR(40) NULL, remark NVARCHAR(max) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT
    NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_completion PRIMARY KEY (row_id),
    CONSTRAINT uq_dv_well_completion_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_completion_uwi FOREIGN
    KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_completion_load_id ON dv_well_completion (load_id);
CREATE TABLE dv_well_core (uwi NVARCHAR(40) NOT NULL, core_id NVARCHAR(100) NOT NULL, top_depth DOUBLE PRECISION NULL,
    base_depth DOUBLE PRECISION NULL, recovered_length DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, strat_unit
    NVARCHAR(200) NULL, core_type NVARCHAR(200) NULL, remark NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id
    NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id
    BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_core PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_core_uwi_core_id UNIQUE (uwi, core_id), CONSTRAINT fk_dv_well_core_uwi FOREIGN KEY(uwi) REFERENCES
    dv_well (uwi));
CREATE INDEX ix_dv_well_core_load_id ON dv_well_core (load_id);
CREATE TABLE dv_well_dir_srvy_hdr (uwi NVARCHAR(40) NOT NULL, survey_id NVARCHAR(100) NOT NULL, north_reference
    NVARCHAR(40) NULL, survey_kind NVARCHAR(40) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL,
    source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged
    SMALLINT NULL, CONSTRAINT pk_dv_well_dir_srvy_hdr PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_dir_srvy_hdr_uwi_survey_id UNIQUE (uwi, survey_id), CONSTRAINT fk_dv_well_dir_srvy_hdr_uwi FOREIGN
    KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_dir_srvy_hdr_load_id ON dv_well_dir_srvy_hdr (load_id);
CREATE TABLE dv_well_dst (uwi NVARCHAR(40) NOT NULL, test_number NVARCHAR(60) NULL, top_depth DOUBLE PRECISION NULL,
    base_depth DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, test_date DATE NULL, strat_unit NVARCHAR(200) NULL,
    initial_flow_pressure DOUBLE PRECISION NULL, final_flow_pressure DOUBLE PRECISION NULL, initial_shut_in_pressure
    DOUBLE PRECISION NULL, final_shut_in_pressure DOUBLE PRECISION NULL, pressure_uom NVARCHAR(40) NULL, oil_rate DOUBLE
    PRECISION NULL, gas_rate DOUBLE PRECISION NULL, water_rate DOUBLE PRECISION NULL, choke_size DOUBLE PRECISION NULL,
    oil_rate_uom NVARCHAR(40) NULL, gas_rate_uom NVARCHAR(40) NULL, water_rate_uom NVARCHAR(40) NULL, choke_uom
    NVARCHAR(40) NULL, recovery NVARCHAR(max) NULL, remark NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id
    NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id
    BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_dst PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_dst_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_dst_uwi FOREIGN KEY(uwi) REFERENCES dv_well
    (uwi));
CREATE INDEX ix_dv_well_dst_load_id ON dv_well_dst (load_id);
CREATE TABLE dv_well_formation_top (uwi NVARCHAR(40) NOT NULL, strat_unit NVARCHAR(200) NOT NULL, top_depth DOUBLE
    PRECISION NULL, base_depth DOUBLE PRECISION NULL, top_tvd DOUBLE PRECISION NULL, top_tvdss DOUBLE PRECISION NULL,
    base_tvd DOUBLE PRECISION NULL, base_tvdss DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, rank NVARCHAR(200)
    NULL, qualifier NVARCHAR(200) NULL, interpreter NVARCHAR(200) NULL, remark NVARCHAR(max) NULL, extras NVARCHAR(max)
    NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT
    NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_formation_top PRIMARY KEY (row_id),
    CONSTRAINT uq_dv_well_formation_top_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_formation_top_uwi
    FOREIGN KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_formation_top_load_id ON dv_well_formation_top (load_id);
CREATE TABLE dv_well_log (uwi NVARCHAR(40) NOT NULL, log_id NVARCHAR(60) NOT NULL, name NVARCHAR(400) NULL, index_type
    NVARCHAR(400) NULL, index_uom NVARCHAR(400) NULL, top_depth DOUBLE PRECISION NULL, base_depth DOUBLE PRECISION NULL,
    step DOUBLE PRECISION NULL, log_index BIGINT NULL, sample_count BIGINT NULL, extras NVARCHAR(max) NULL, inventory_id
    NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id
    BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_log PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_log_uwi_log_id UNIQUE (uwi, log_id), CONSTRAINT fk_dv_well_log_uwi FOREIGN KEY(uwi) REFERENCES dv_well
    (uwi));
CREATE INDEX ix_dv_well_log_load_id ON dv_well_log (load_id);
CREATE TABLE dv_well_perforation (uwi NVARCHAR(40) NOT NULL, top_depth DOUBLE PRECISION NULL, base_depth DOUBLE
    PRECISION NULL, depth_uom NVARCHAR(40) NULL, perforation_date DATE NULL, strat_unit NVARCHAR(200) NULL, shot_density
    DOUBLE PRECISION NULL, remark NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL,
    source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged
    SMALLINT NULL, CONSTRAINT pk_dv_well_perforation PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_perforation_uwi_row_key
    UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_perforation_uwi FOREIGN KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_perforation_load_id ON dv_well_perforation (load_id);
CREATE TABLE dv_prod_volume (prod_entity_id NVARCHAR(250) NOT NULL, uwi NVARCHAR(40) NULL, pool NVARCHAR(200) NULL,
    field_name NVARCHAR(200) NULL, period_start DATE NOT NULL, period_type NVARCHAR(20) NOT NULL, oil_volume DOUBLE
    PRECISION NULL, gas_volume DOUBLE PRECISION NULL, water_volume DOUBLE PRECISION NULL, condensate_volume DOUBLE
    PRECISION NULL, water_injected_volume DOUBLE PRECISION NULL, gas_injected_volume DOUBLE PRECISION NULL, oil_uom
    NVARCHAR(40) NULL, gas_uom NVARCHAR(40) NULL, water_uom NVARCHAR(40) NULL, condensate_uom NVARCHAR(40) NULL,
    water_injected_uom NVARCHAR(40) NULL, gas_injected_uom NVARCHAR(40) NULL, days_on DOUBLE PRECISION NULL, hours_on
    DOUBLE PRECISION NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL,
    load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT
    pk_dv_prod_volume PRIMARY KEY (row_id), CONSTRAINT uq_dv_prod_volume_prod_entity_id_row_key UNIQUE (prod_entity_id,
    row_key), CONSTRAINT fk_dv_prod_volume_prod_entity_id FOREIGN KEY(prod_entity_id) REFERENCES dv_prod_entity
    (prod_entity_id));
CREATE INDEX ix_dv_prod_volume_load_id ON dv_prod_volume (load_id);
CREATE TABLE dv_well_core_sample (uwi NVARCHAR(40) NOT NULL, core_id NVARCHAR(100) NULL, sample_number NVARCHAR(60)
    NULL, sample_depth DOUBLE PRECISION NOT NULL, porosity DOUBLE PRECISION NULL, permeability DOUBLE PRECISION NULL,
    vertical_permeability DOUBLE PRECISION NULL, grain_density DOUBLE PRECISION NULL, oil_saturation DOUBLE PRECISION
    NULL, water_saturation DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, porosity_uom NVARCHAR(40) NULL,
    permeability_uom NVARCHAR(40) NULL, density_uom NVARCHAR(40) NULL, saturation_uom NVARCHAR(40) NULL, remark
    NVARCHAR(max) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL,
    load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT
    pk_dv_well_core_sample PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_core_sample_uwi_row_key UNIQUE (uwi, row_key),
    CONSTRAINT fk_dv_well_core_sample_uwi_core_id FOREIGN KEY(uwi, core_id) REFERENCES dv_well_core (uwi, core_id));
CREATE INDEX ix_dv_well_core_sample_load_id ON dv_well_core_sample (load_id);
CREATE TABLE dv_well_dir_srvy_sta (uwi NVARCHAR(40) NOT NULL, survey_id NVARCHAR(100) NULL, md DOUBLE PRECISION NOT
    NULL, inclination DOUBLE PRECISION NULL, azimuth DOUBLE PRECISION NULL, tvd DOUBLE PRECISION NULL, ns_offset DOUBLE
    PRECISION NULL, ew_offset DOUBLE PRECISION NULL, depth_uom NVARCHAR(40) NULL, extras NVARCHAR(max) NULL,
    inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT
    NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT pk_dv_well_dir_srvy_sta PRIMARY KEY (row_id),
    CONSTRAINT uq_dv_well_dir_srvy_sta_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT
    fk_dv_well_dir_srvy_sta_uwi_survey_id FOREIGN KEY(uwi, survey_id) REFERENCES dv_well_dir_srvy_hdr (uwi, survey_id));
CREATE INDEX ix_dv_well_dir_srvy_sta_load_id ON dv_well_dir_srvy_sta (load_id);
CREATE TABLE dv_well_log_curve (uwi NVARCHAR(40) NOT NULL, log_id NVARCHAR(60) NULL, curve_index BIGINT NULL, mnemonic
    NVARCHAR(400) NULL, unit NVARCHAR(400) NULL, description NVARCHAR(max) NULL, value_count BIGINT NULL, min_value
    DOUBLE PRECISION NULL, max_value DOUBLE PRECISION NULL, mean_value DOUBLE PRECISION NULL, quality_flags
    NVARCHAR(200) NULL, extras NVARCHAR(max) NULL, inventory_id NVARCHAR(40) NULL, source_ref NVARCHAR(400) NOT NULL,
    load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id BIGINT NOT NULL, merged SMALLINT NULL, CONSTRAINT
    pk_dv_well_log_curve PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_log_curve_uwi_row_key UNIQUE (uwi, row_key),
    CONSTRAINT fk_dv_well_log_curve_uwi_log_id FOREIGN KEY(uwi, log_id) REFERENCES dv_well_log (uwi, log_id));
CREATE INDEX ix_dv_well_log_curve_load_id ON dv_well_log_curve (load_id);
