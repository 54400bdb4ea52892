CREATE TABLE code_decision (code_table VARCHAR(40) NOT NULL, value VARCHAR(80) NOT NULL, standard VARCHAR(80),
    CONSTRAINT pk_code_decision PRIMARY KEY (code_table, value));
CREATE TABLE data_load (load_id INTEGER NOT NULL, inventory_id VARCHAR(40), origin VARCHAR(40) NOT NULL, label
    VARCHAR(400) NOT NULL, overwrite BOOLEAN NOT NULL, for_catalog BOOLEAN NOT NULL, loaded_at DATETIME NOT NULL,
    loaded_by VARCHAR(200), summary VARCHAR, CONSTRAINT pk_data_load PRIMARY KEY (load_id));
CREATE INDEX ix_data_load_inventory_id ON data_load (inventory_id);
CREATE TABLE dv_business_associate (ba_id VARCHAR(40) NOT NULL, name VARCHAR(255) NOT NULL, CONSTRAINT
    pk_dv_business_associate PRIMARY KEY (ba_id));
CREATE TABLE dv_column_map (fingerprint VARCHAR(40) NOT NULL, target_table VARCHAR(40) NOT NULL, layout VARCHAR NOT
    NULL, learned_at DATETIME NOT NULL, load_id INTEGER, CONSTRAINT pk_dv_column_map PRIMARY KEY (fingerprint));
CREATE TABLE dv_column_synonym (target_table VARCHAR(40) NOT NULL, name_key VARCHAR(300) NOT NULL, source_name
    VARCHAR(400) NOT NULL, target_column VARCHAR(128), retired BOOLEAN NOT NULL, learned_at DATETIME NOT NULL, load_id
    INTEGER, CONSTRAINT pk_dv_column_synonym PRIMARY KEY (target_table, name_key));
CREATE TABLE dv_field (field_id VARCHAR(40) NOT NULL, name VARCHAR(255) NOT NULL, CONSTRAINT pk_dv_field PRIMARY KEY
    (field_id));
CREATE TABLE dv_r_datum (code VARCHAR(80) NOT NULL, description VARCHAR(200), load_id INTEGER, CONSTRAINT pk_dv_r_datum
    PRIMARY KEY (code));
CREATE TABLE dv_r_uom (code VARCHAR(80) NOT NULL, description VARCHAR(200), load_id INTEGER, CONSTRAINT pk_dv_r_uom
    PRIMARY KEY (code));
CREATE TABLE dv_r_well_status (code VARCHAR(80) NOT NULL, description VARCHAR(200), load_id INTEGER, CONSTRAINT
    pk_dv_r_well_status PRIMARY KEY (code));
CREATE TABLE dv_r_well_type (code VARCHAR(80) NOT NULL, description VARCHAR(200), load_id INTEGER, CONSTRAINT
    pk_dv_r_well_type PRIMARY KEY (code));
CREATE TABLE dv_seis_set (seis_set_id VARCHAR(60) NOT NULL, name VARCHAR(400), dimension VARCHAR(400), crs VARCHAR,
    trace_count BIGINT, sample_count BIGINT, sample_interval DOUBLE, sample_interval_uom VARCHAR(20), outline VARCHAR,
    source_outline VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER
    NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_seis_set PRIMARY KEY
    (row_id), CONSTRAINT uq_dv_seis_set_seis_set_id UNIQUE (seis_set_id));
CREATE INDEX ix_dv_seis_set_load_id ON dv_seis_set (load_id);
CREATE TABLE dv_spatial_layer (layer_id VARCHAR(60) NOT NULL, name VARCHAR(400), geometry_type VARCHAR(400), crs
    VARCHAR, feature_count BIGINT, field_names VARCHAR, outline VARCHAR, source_outline VARCHAR, geometry VARCHAR,
    extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT
    NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_spatial_layer PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_spatial_layer_layer_id_row_key UNIQUE (layer_id, row_key));
CREATE INDEX ix_dv_spatial_layer_load_id ON dv_spatial_layer (load_id);
CREATE TABLE dv_target_attribute (target_table VARCHAR(40) NOT NULL, target_column VARCHAR(128) NOT NULL, data_type
    VARCHAR(40) NOT NULL, width INTEGER, is_nullable BOOLEAN NOT NULL, CONSTRAINT pk_dv_target_attribute PRIMARY KEY
    (target_table, target_column));
CREATE TABLE dv_well_value (uwi VARCHAR(40) NOT NULL, stated_id BIGINT NOT NULL, "column" VARCHAR(40) NOT NULL, value
    VARCHAR NOT NULL, source VARCHAR(400) NOT NULL, standing VARCHAR(40) NOT NULL, inventory_id VARCHAR(40), source_ref
    VARCHAR(400), load_id INTEGER NOT NULL, CONSTRAINT pk_dv_well_value PRIMARY KEY (uwi, stated_id, "column")) WITHOUT
    ROWID;
CREATE INDEX ix_dv_well_value_rivals ON dv_well_value (uwi) WHERE standing = 'rival';
CREATE TABLE entity_name (kind VARCHAR(40) NOT NULL, name_key VARCHAR(255) NOT NULL, entity_id VARCHAR(40) NOT NULL,
    CONSTRAINT pk_entity_name PRIMARY KEY (kind, name_key));
CREATE TABLE cat_prod_entity (prod_entity_id VARCHAR(250), uwi VARCHAR(40), pool VARCHAR(4000), field_name
    VARCHAR(4000), alias VARCHAR(200), alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated
    VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id
    INTEGER NOT NULL, CONSTRAINT pk_cat_prod_entity PRIMARY KEY (row_id));
CREATE INDEX ix_cat_prod_entity_hold_reason ON cat_prod_entity (hold_reason);
CREATE INDEX ix_cat_prod_entity_load_id ON cat_prod_entity (load_id);
CREATE TABLE cat_prod_volume (prod_entity_id VARCHAR(250), uwi VARCHAR(40), pool VARCHAR(4000), field_name
    VARCHAR(4000), period_start DATE, period_type VARCHAR(20), oil_volume DOUBLE, gas_volume DOUBLE, water_volume
    DOUBLE, condensate_volume DOUBLE, water_injected_volume DOUBLE, gas_injected_volume DOUBLE, oil_uom VARCHAR(40),
    gas_uom VARCHAR(40), water_uom VARCHAR(40), condensate_uom VARCHAR(40), water_injected_uom VARCHAR(40),
    gas_injected_uom VARCHAR(40), days_on DOUBLE, hours_on DOUBLE, alias VARCHAR(200), alias_namespace VARCHAR(60),
    hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref
    VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_prod_volume PRIMARY KEY
    (row_id));
CREATE INDEX ix_cat_prod_volume_hold_reason ON cat_prod_volume (hold_reason);
CREATE INDEX ix_cat_prod_volume_load_id ON cat_prod_volume (load_id);
CREATE TABLE cat_seis_line (seis_set_id VARCHAR(60), name VARCHAR(4000), crs VARCHAR, point_count BIGINT, track VARCHAR,
    source_track VARCHAR, hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id
    VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT
    pk_cat_seis_line PRIMARY KEY (row_id));
CREATE INDEX ix_cat_seis_line_hold_reason ON cat_seis_line (hold_reason);
CREATE INDEX ix_cat_seis_line_load_id ON cat_seis_line (load_id);
CREATE TABLE cat_seis_set (seis_set_id VARCHAR(60), name VARCHAR(4000), dimension VARCHAR(4000), crs VARCHAR,
    trace_count BIGINT, sample_count BIGINT, sample_interval DOUBLE, sample_interval_uom VARCHAR(4000), outline VARCHAR,
    source_outline VARCHAR, hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id
    VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT
    pk_cat_seis_set PRIMARY KEY (row_id));
CREATE INDEX ix_cat_seis_set_hold_reason ON cat_seis_set (hold_reason);
CREATE INDEX ix_cat_seis_set_load_id ON cat_seis_set (load_id);
CREATE TABLE cat_spatial_layer (layer_id VARCHAR(60), name VARCHAR(4000), geometry_type VARCHAR(4000), crs VARCHAR,
    feature_count BIGINT, field_names VARCHAR, outline VARCHAR, source_outline VARCHAR, geometry VARCHAR, hold_reason
    VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400),
    load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_spatial_layer PRIMARY KEY (row_id));
CREATE INDEX ix_cat_spatial_layer_hold_reason ON cat_spatial_layer (hold_reason);
CREATE INDEX ix_cat_spatial_layer_load_id ON cat_spatial_layer (load_id);
CREATE TABLE cat_well (uwi VARCHAR(40), well_name VARCHAR(4000), well_number VARCHAR(4000), lease_name VARCHAR(4000),
    operator_name VARCHAR(4000), field_name VARCHAR(4000), country VARCHAR(4000), province_state VARCHAR(4000), county
    VARCHAR(4000), basin VARCHAR(4000), well_status VARCHAR(80), well_type VARCHAR(80), spud_date DATE, completion_date
    DATE, total_depth DOUBLE, total_depth_uom VARCHAR(40), total_tvd DOUBLE, total_tvd_uom VARCHAR(40), plugback_depth
    DOUBLE, plugback_depth_uom VARCHAR(40), water_depth DOUBLE, water_depth_uom VARCHAR(40), datum_elevation DOUBLE,
    datum_elevation_uom VARCHAR(40), datum_type VARCHAR(80), ground_elevation DOUBLE, ground_elevation_uom VARCHAR(40),
    source_x DOUBLE, source_y DOUBLE, source_crs VARCHAR, surface_latitude DOUBLE, surface_longitude DOUBLE, remark
    VARCHAR, uwi_scheme VARCHAR(4000), operator_ba_id VARCHAR(4000), field_id VARCHAR(4000), h3_coord_hash
    VARCHAR(4000), uwi_stated VARCHAR(4000), location_note VARCHAR(4000), name_key VARCHAR(4000), h3_r4 VARCHAR(4000),
    h3_r5 VARCHAR(4000), h3_r6 VARCHAR(4000), h3_r7 VARCHAR(4000), alias VARCHAR(200), alias_namespace VARCHAR(60),
    hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, places VARCHAR, extras VARCHAR, inventory_id
    VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT
    pk_cat_well PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_hold_reason ON cat_well (hold_reason);
CREATE INDEX ix_cat_well_load_id ON cat_well (load_id);
CREATE INDEX ix_cat_well_uwi ON cat_well (uwi);
CREATE TABLE cat_well_alias (uwi VARCHAR(40), namespace VARCHAR(60), alias VARCHAR(200), hold_reason VARCHAR(40),
    hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id
    INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_well_alias PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_alias_hold_reason ON cat_well_alias (hold_reason);
CREATE INDEX ix_cat_well_alias_load_id ON cat_well_alias (load_id);
CREATE TABLE cat_well_casing (uwi VARCHAR(40), casing_type VARCHAR(4000), grade VARCHAR(4000), outer_diameter DOUBLE,
    hole_diameter DOUBLE, weight DOUBLE, top_depth DOUBLE, base_depth DOUBLE, hole_depth DOUBLE, diameter_uom
    VARCHAR(40), weight_uom VARCHAR(40), depth_uom VARCHAR(40), remark VARCHAR, alias VARCHAR(200), alias_namespace
    VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40),
    source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_well_casing
    PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_casing_hold_reason ON cat_well_casing (hold_reason);
CREATE INDEX ix_cat_well_casing_load_id ON cat_well_casing (load_id);
CREATE TABLE cat_well_completion (uwi VARCHAR(40), top_depth DOUBLE, base_depth DOUBLE, gross_thickness DOUBLE, net_pay
    DOUBLE, depth_uom VARCHAR(40), completion_date DATE, strat_unit VARCHAR(4000), completion_type VARCHAR(4000),
    treatment VARCHAR, oil_rate DOUBLE, gas_rate DOUBLE, water_rate DOUBLE, choke_size DOUBLE, oil_rate_uom VARCHAR(40),
    gas_rate_uom VARCHAR(40), water_rate_uom VARCHAR(40), choke_uom VARCHAR(40), remark VARCHAR, alias VARCHAR(200),
    alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR,
    inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL,
    CONSTRAINT pk_cat_well_completion PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_completion_hold_reason ON cat_well_completion (hold_reason);
CREATE INDEX ix_cat_well_completion_load_id ON cat_well_completion (load_id);
CREATE TABLE cat_well_core (uwi VARCHAR(40), core_id VARCHAR(100), top_depth DOUBLE, base_depth DOUBLE, recovered_length
    DOUBLE, depth_uom VARCHAR(40), strat_unit VARCHAR(4000), core_type VARCHAR(4000), remark VARCHAR, alias
    VARCHAR(200), alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras
    VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT
    NULL, CONSTRAINT pk_cat_well_core PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_core_hold_reason ON cat_well_core (hold_reason);
CREATE INDEX ix_cat_well_core_load_id ON cat_well_core (load_id);
CREATE TABLE cat_well_core_sample (uwi VARCHAR(40), core_id VARCHAR(100), sample_number VARCHAR(4000), sample_depth
    DOUBLE, porosity DOUBLE, permeability DOUBLE, vertical_permeability DOUBLE, grain_density DOUBLE, oil_saturation
    DOUBLE, water_saturation DOUBLE, depth_uom VARCHAR(40), porosity_uom VARCHAR(40), permeability_uom VARCHAR(40),
    density_uom VARCHAR(40), saturation_uom VARCHAR(40), remark VARCHAR, alias VARCHAR(200), alias_namespace
    VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40),
    source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT
    pk_cat_well_core_sample PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_core_sample_hold_reason ON cat_well_core_sample (hold_reason);
CREATE INDEX ix_cat_well_core_sample_load_id ON cat_well_core_sample (load_id);
CREATE TABLE cat_well_dir_srvy_hdr (uwi VARCHAR(40), survey_id VARCHAR(100), north_reference VARCHAR(40), survey_kind
    VARCHAR(40), alias VARCHAR(200), alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated
    VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id
    INTEGER NOT NULL, CONSTRAINT pk_cat_well_dir_srvy_hdr PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_dir_srvy_hdr_hold_reason ON cat_well_dir_srvy_hdr (hold_reason);
CREATE INDEX ix_cat_well_dir_srvy_hdr_load_id ON cat_well_dir_srvy_hdr (load_id);
CREATE TABLE cat_well_dir_srvy_sta (uwi VARCHAR(40), survey_id VARCHAR(100), md DOUBLE, inclination DOUBLE, azimuth
    DOUBLE, tvd DOUBLE, ns_offset DOUBLE, ew_offset DOUBLE, depth_uom VARCHAR(40), north_reference VARCHAR(40),
    survey_kind VARCHAR(40), alias VARCHAR(200), alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail
    VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key
    BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_well_dir_srvy_sta PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_dir_srvy_sta_hold_reason ON cat_well_dir_srvy_sta (hold_reason);
CREATE INDEX ix_cat_well_dir_srvy_sta_load_id ON cat_well_dir_srvy_sta (load_id);
CREATE TABLE cat_well_dst (uwi VARCHAR(40), test_number VARCHAR(4000), top_depth DOUBLE, base_depth DOUBLE, depth_uom
    VARCHAR(40), test_date DATE, strat_unit VARCHAR(4000), initial_flow_pressure DOUBLE, final_flow_pressure DOUBLE,
    initial_shut_in_pressure DOUBLE, final_shut_in_pressure DOUBLE, pressure_uom VARCHAR(40), oil_rate DOUBLE, gas_rate
    DOUBLE, water_rate DOUBLE, choke_size DOUBLE, oil_rate_uom VARCHAR(40), gas_rate_uom VARCHAR(40), water_rate_uom
    VARCHAR(40), choke_uom VARCHAR(40), recovery VARCHAR, remark VARCHAR, alias VARCHAR(200), alias_namespace
    VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40),
    source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_well_dst
    PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_dst_hold_reason ON cat_well_dst (hold_reason);
CREATE INDEX ix_cat_well_dst_load_id ON cat_well_dst (load_id);
CREATE TABLE cat_well_formation_top (uwi VARCHAR(40), strat_unit VARCHAR(4000), top_depth DOUBLE, base_depth DOUBLE,
    top_tvd DOUBLE, top_tvdss DOUBLE, base_tvd DOUBLE, base_tvdss DOUBLE, depth_uom VARCHAR(40), rank VARCHAR(4000),
    qualifier VARCHAR(4000), interpreter VARCHAR(4000), remark VARCHAR, alias VARCHAR(200), alias_namespace VARCHAR(60),
    hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref
    VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_well_formation_top PRIMARY
    KEY (row_id));
CREATE INDEX ix_cat_well_formation_top_hold_reason ON cat_well_formation_top (hold_reason);
CREATE INDEX ix_cat_well_formation_top_load_id ON cat_well_formation_top (load_id);
CREATE TABLE cat_well_log (uwi VARCHAR(40), log_id VARCHAR(60), name VARCHAR(4000), index_type VARCHAR(4000), index_uom
    VARCHAR(4000), top_depth DOUBLE, base_depth DOUBLE, step DOUBLE, log_index BIGINT, sample_count BIGINT, alias
    VARCHAR(200), alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras
    VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT
    NULL, CONSTRAINT pk_cat_well_log PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_log_hold_reason ON cat_well_log (hold_reason);
CREATE INDEX ix_cat_well_log_load_id ON cat_well_log (load_id);
CREATE TABLE cat_well_log_curve (uwi VARCHAR(40), log_id VARCHAR(60), curve_index BIGINT, mnemonic VARCHAR(4000), unit
    VARCHAR(4000), description VARCHAR, value_count BIGINT, min_value DOUBLE, max_value DOUBLE, mean_value DOUBLE,
    quality_flags VARCHAR(4000), alias VARCHAR(200), alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail
    VARCHAR, stated VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key
    BIGINT, row_id INTEGER NOT NULL, CONSTRAINT pk_cat_well_log_curve PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_log_curve_hold_reason ON cat_well_log_curve (hold_reason);
CREATE INDEX ix_cat_well_log_curve_load_id ON cat_well_log_curve (load_id);
CREATE TABLE cat_well_perforation (uwi VARCHAR(40), top_depth DOUBLE, base_depth DOUBLE, depth_uom VARCHAR(40),
    perforation_date DATE, strat_unit VARCHAR(4000), shot_density DOUBLE, remark VARCHAR, alias VARCHAR(200),
    alias_namespace VARCHAR(60), hold_reason VARCHAR(40), hold_detail VARCHAR, stated VARCHAR, extras VARCHAR,
    inventory_id VARCHAR(40), source_ref VARCHAR(400), load_id INTEGER, row_key BIGINT, row_id INTEGER NOT NULL,
    CONSTRAINT pk_cat_well_perforation PRIMARY KEY (row_id));
CREATE INDEX ix_cat_well_perforation_hold_reason ON cat_well_perforation (hold_reason);
CREATE INDEX ix_cat_well_perforation_load_id ON cat_well_perforation (load_id);
CREATE TABLE catalog_run (run_id INTEGER NOT NULL, root VARCHAR(4000) NOT NULL, started_at DATETIME NOT NULL, report
    VARCHAR NOT NULL, CONSTRAINT pk_catalog_run PRIMARY KEY (run_id));
CREATE TABLE file_assignment (inventory_id VARCHAR(40) NOT NULL, uwi VARCHAR(40) NOT NULL, assigned_at DATETIME NOT
    NULL, CONSTRAINT pk_file_assignment PRIMARY KEY (inventory_id));
CREATE TABLE file_fact_decision (inventory_id VARCHAR(40) NOT NULL, column_name VARCHAR(40) NOT NULL, value_read
    VARCHAR(400) NOT NULL, standing VARCHAR NOT NULL, decided_by VARCHAR(200) NOT NULL, decided_at DATETIME NOT NULL,
    CONSTRAINT pk_file_fact_decision PRIMARY KEY (inventory_id, column_name));
CREATE TABLE file_grid (inventory_id VARCHAR(40) NOT NULL, grid_index INTEGER NOT NULL, table_id VARCHAR(40) NOT NULL,
    state VARCHAR(40) NOT NULL, target_table VARCHAR(40), reason VARCHAR(40), reasons VARCHAR NOT NULL, source_ref
    VARCHAR(400), row_count INTEGER NOT NULL, needs_well BOOLEAN NOT NULL, vocabulary VARCHAR(40) NOT NULL, CONSTRAINT
    pk_file_grid PRIMARY KEY (inventory_id, grid_index));
CREATE INDEX ix_file_grid_state ON file_grid (state);
CREATE INDEX ix_file_grid_table_id ON file_grid (table_id);
CREATE INDEX ix_file_grid_vocabulary ON file_grid (vocabulary);
CREATE TABLE file_grid_decision (inventory_id VARCHAR(40) NOT NULL, table_id VARCHAR(40) NOT NULL, decision VARCHAR(40)
    NOT NULL, target_table VARCHAR(40), mapping VARCHAR NOT NULL, decided_by VARCHAR(200) NOT NULL, decided_at DATETIME
    NOT NULL, CONSTRAINT pk_file_grid_decision PRIMARY KEY (inventory_id, table_id));
CREATE TABLE file_grid_unclaimed (inventory_id VARCHAR(40) NOT NULL, grid_index INTEGER NOT NULL, position INTEGER NOT
    NULL, name_key VARCHAR(300) NOT NULL, header VARCHAR(400) NOT NULL, example VARCHAR(200), CONSTRAINT
    pk_file_grid_unclaimed PRIMARY KEY (inventory_id, grid_index, position));
CREATE TABLE file_reading (inventory_id VARCHAR(40) NOT NULL, reading BLOB NOT NULL, CONSTRAINT pk_file_reading PRIMARY
    KEY (inventory_id));
CREATE TABLE file_search (inventory_id VARCHAR(40) NOT NULL, slot BIGINT NOT NULL, CONSTRAINT pk_file_search PRIMARY KEY
    (inventory_id));
CREATE INDEX ix_file_search_slot ON file_search (slot);
CREATE TABLE file_seis_header (inventory_id VARCHAR(40) NOT NULL, survey_name VARCHAR(400), dimension VARCHAR(40), crs
    VARCHAR, trace_count BIGINT, sample_count INTEGER, sample_interval DOUBLE, CONSTRAINT pk_file_seis_header PRIMARY
    KEY (inventory_id));
CREATE TABLE file_text (inventory_id VARCHAR(40) NOT NULL, page INTEGER NOT NULL, text VARCHAR NOT NULL, CONSTRAINT
    pk_file_text PRIMARY KEY (inventory_id, page));
CREATE TABLE file_unconfirmed_fact (inventory_id VARCHAR(40) NOT NULL, column_name VARCHAR(40) NOT NULL, value
    VARCHAR(400) NOT NULL, source_ref VARCHAR(400), CONSTRAINT pk_file_unconfirmed_fact PRIMARY KEY (inventory_id,
    column_name));
CREATE TABLE file_well_header (inventory_id VARCHAR(40) NOT NULL, uwi VARCHAR(40), uwi_source VARCHAR(40), stated_uwi
    VARCHAR(40), name_key VARCHAR(255), well_name VARCHAR(255), operator_name VARCHAR(255), field_name VARCHAR(255),
    county VARCHAR(255), province_state VARCHAR(255), country VARCHAR(255), total_depth DOUBLE, total_depth_uom
    VARCHAR(40), spud_date DATE, surface_latitude DOUBLE, surface_longitude DOUBLE, filled VARCHAR, suggestions VARCHAR,
    CONSTRAINT pk_file_well_header PRIMARY KEY (inventory_id));
CREATE INDEX ix_file_well_header_name_key ON file_well_header (name_key);
CREATE INDEX ix_file_well_header_uwi ON file_well_header (uwi);
CREATE TABLE file_word (word VARCHAR(48) NOT NULL, segment INTEGER NOT NULL, members VARCHAR(64) NOT NULL, CONSTRAINT
    pk_file_word PRIMARY KEY (word, segment)) WITHOUT ROWID;
CREATE TABLE global_file_catalog (inventory_id VARCHAR(40) NOT NULL, file_path VARCHAR(4000) NOT NULL, file_name
    VARCHAR(400) NOT NULL, extension VARCHAR(40), file_group VARCHAR(40), file_size BIGINT, modified_ns BIGINT, origin
    VARCHAR(40) NOT NULL, file_hash VARCHAR(40), duplicate_group VARCHAR(40), status VARCHAR(40) NOT NULL, status_reason
    VARCHAR, kind VARCHAR(40), document_type VARCHAR(80), matched_uwi VARCHAR(40), tier VARCHAR(40), tier_reason
    VARCHAR(1000), next_stage VARCHAR(40), reader_version INTEGER, deep_version INTEGER, catalogued_at DATETIME,
    CONSTRAINT pk_global_file_catalog PRIMARY KEY (inventory_id));
CREATE INDEX ix_global_file_catalog_duplicate_group ON global_file_catalog (duplicate_group);
CREATE INDEX ix_global_file_catalog_file_hash ON global_file_catalog (file_hash);
CREATE INDEX ix_global_file_catalog_file_path ON global_file_catalog (file_path);
CREATE INDEX ix_global_file_catalog_kind_file_name ON global_file_catalog (kind, file_name);
CREATE INDEX ix_global_file_catalog_matched_uwi ON global_file_catalog (matched_uwi);
CREATE INDEX ix_global_file_catalog_next_stage ON global_file_catalog (next_stage);
CREATE INDEX ix_global_file_catalog_status ON global_file_catalog (status);
CREATE INDEX ix_global_file_catalog_tier ON global_file_catalog (tier);
CREATE TABLE vault_copy (inventory_id VARCHAR(40) NOT NULL, member INTEGER NOT NULL, vault_path VARCHAR(4000) NOT NULL,
    file_hash VARCHAR(40) NOT NULL, file_size BIGINT NOT NULL, modified_ns BIGINT NOT NULL, CONSTRAINT pk_vault_copy
    PRIMARY KEY (inventory_id, member));
CREATE TABLE id_counter (name VARCHAR(40) NOT NULL, last_id BIGINT NOT NULL, CONSTRAINT pk_id_counter PRIMARY KEY
    (name));
CREATE TABLE log_name (uwi VARCHAR(40) NOT NULL, inventory_id VARCHAR(40) NOT NULL, log_index INTEGER NOT NULL,
    file_hash VARCHAR(40) NOT NULL, log_id VARCHAR(60) NOT NULL, CONSTRAINT pk_log_name PRIMARY KEY (uwi, inventory_id,
    log_index));
CREATE TABLE ref_import (import_id INTEGER NOT NULL, inventory_id VARCHAR(40) NOT NULL, file_path VARCHAR(4000) NOT
    NULL, imported_at DATETIME NOT NULL, CONSTRAINT pk_ref_import PRIMARY KEY (import_id));
CREATE TABLE ref_well_master (uwi VARCHAR(40) NOT NULL, well_name VARCHAR(255), well_number VARCHAR(255), lease_name
    VARCHAR(255), operator_name VARCHAR(255), field_name VARCHAR(255), country VARCHAR(200), province_state
    VARCHAR(200), county VARCHAR(200), basin VARCHAR(200), well_status VARCHAR(80), well_type VARCHAR(80), spud_date
    DATE, completion_date DATE, total_depth DOUBLE, total_depth_uom VARCHAR(40), total_tvd DOUBLE, total_tvd_uom
    VARCHAR(40), plugback_depth DOUBLE, plugback_depth_uom VARCHAR(40), water_depth DOUBLE, water_depth_uom VARCHAR(40),
    datum_elevation DOUBLE, datum_elevation_uom VARCHAR(40), datum_type VARCHAR(80), ground_elevation DOUBLE,
    ground_elevation_uom VARCHAR(40), source_x DOUBLE, source_y DOUBLE, source_crs VARCHAR, surface_latitude DOUBLE,
    surface_longitude DOUBLE, remark VARCHAR, location_note VARCHAR(400), alias VARCHAR(200), alias_namespace
    VARCHAR(60), name_hash BIGINT, lease_hash BIGINT, drilling_hash BIGINT, import_id INTEGER NOT NULL, source_ref
    VARCHAR(400) NOT NULL, CONSTRAINT pk_ref_well_master PRIMARY KEY (uwi));
CREATE INDEX ix_ref_well_master_alias ON ref_well_master (alias);
CREATE INDEX ix_ref_well_master_drilling_hash ON ref_well_master (drilling_hash);
CREATE INDEX ix_ref_well_master_lease_hash ON ref_well_master (lease_hash);
CREATE INDEX ix_ref_well_master_name_hash ON ref_well_master (name_hash);
CREATE TABLE row_history (stated_id BIGINT NOT NULL, column_name VARCHAR(40) NOT NULL, table_name VARCHAR(40) NOT NULL,
    row_id BIGINT NOT NULL, old_value VARCHAR, new_value VARCHAR, load_id INTEGER NOT NULL, CONSTRAINT pk_row_history
    PRIMARY KEY (stated_id, column_name));
CREATE INDEX ix_row_history_row_id ON row_history (row_id);
CREATE TABLE row_support (stated_id INTEGER NOT NULL, table_name VARCHAR(40) NOT NULL, row_id BIGINT NOT NULL, load_id
    INTEGER NOT NULL, inventory_id VARCHAR(40), source_ref VARCHAR(400), outcome VARCHAR(40) NOT NULL, statement
    VARCHAR, extras VARCHAR, CONSTRAINT pk_row_support PRIMARY KEY (stated_id));
CREATE INDEX ix_row_support_load_id_table_name ON row_support (load_id, table_name);
CREATE INDEX ix_row_support_row_id ON row_support (row_id);
CREATE TABLE dv_seis_line (seis_set_id VARCHAR(60) NOT NULL, name VARCHAR(400), crs VARCHAR, point_count BIGINT, track
    VARCHAR, source_track VARCHAR, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id
    INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_seis_line
    PRIMARY KEY (row_id), CONSTRAINT uq_dv_seis_line_seis_set_id_row_key UNIQUE (seis_set_id, row_key), CONSTRAINT
    fk_dv_seis_line_seis_set_id FOREIGN KEY(seis_set_id) REFERENCES dv_seis_set (seis_set_id));
CREATE INDEX ix_dv_seis_line_load_id ON dv_seis_line (load_id);
CREATE TABLE dv_well (uwi VARCHAR(40) NOT NULL, well_name VARCHAR(255), well_number VARCHAR(255), lease_name
    VARCHAR(255), operator_name VARCHAR(255), field_name VARCHAR(255), country VARCHAR(200), province_state
    VARCHAR(200), county VARCHAR(200), basin VARCHAR(200), well_status VARCHAR(80), well_type VARCHAR(80), spud_date
    DATE, completion_date DATE, total_depth DOUBLE, total_depth_uom VARCHAR(40), total_tvd DOUBLE, total_tvd_uom
    VARCHAR(40), plugback_depth DOUBLE, plugback_depth_uom VARCHAR(40), water_depth DOUBLE, water_depth_uom VARCHAR(40),
    datum_elevation DOUBLE, datum_elevation_uom VARCHAR(40), datum_type VARCHAR(80), ground_elevation DOUBLE,
    ground_elevation_uom VARCHAR(40), source_x DOUBLE, source_y DOUBLE, source_crs VARCHAR, surface_latitude DOUBLE,
    surface_longitude DOUBLE, remark VARCHAR, uwi_scheme VARCHAR(40), operator_ba_id VARCHAR(40), field_id VARCHAR(40),
    h3_coord_hash VARCHAR(40), uwi_stated VARCHAR(400), location_note VARCHAR(400), name_key VARCHAR(255), h3_r4
    VARCHAR(16), h3_r5 VARCHAR(16), h3_r6 VARCHAR(16), h3_r7 VARCHAR(16), extras VARCHAR, inventory_id VARCHAR(40),
    source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged
    SMALLINT, CONSTRAINT pk_dv_well PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_uwi UNIQUE (uwi), CONSTRAINT
    fk_dv_well_well_status FOREIGN KEY(well_status) REFERENCES dv_r_well_status (code), CONSTRAINT fk_dv_well_well_type
    FOREIGN KEY(well_type) REFERENCES dv_r_well_type (code), CONSTRAINT fk_dv_well_datum_type FOREIGN KEY(datum_type)
    REFERENCES dv_r_datum (code));
CREATE INDEX ix_dv_well_load_id ON dv_well (load_id);
CREATE INDEX ix_dv_well_name_key ON dv_well (name_key);
CREATE TABLE dv_prod_entity (prod_entity_id VARCHAR(250) NOT NULL, uwi VARCHAR(40), pool VARCHAR(200), field_name
    VARCHAR(200), extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL,
    row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_prod_entity PRIMARY KEY
    (row_id), CONSTRAINT uq_dv_prod_entity_prod_entity_id UNIQUE (prod_entity_id), CONSTRAINT fk_dv_prod_entity_uwi
    FOREIGN KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_prod_entity_load_id ON dv_prod_entity (load_id);
CREATE INDEX ix_dv_prod_entity_uwi ON dv_prod_entity (uwi);
CREATE TABLE dv_well_alias (uwi VARCHAR(40) NOT NULL, namespace VARCHAR(60) NOT NULL, alias VARCHAR(200) NOT NULL,
    extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT
    NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_well_alias PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_alias_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_alias_uwi FOREIGN KEY(uwi) REFERENCES
    dv_well (uwi));
CREATE INDEX ix_dv_well_alias_alias ON dv_well_alias (alias);
CREATE INDEX ix_dv_well_alias_load_id ON dv_well_alias (load_id);
CREATE TABLE dv_well_casing (uwi VARCHAR(40) NOT NULL, casing_type VARCHAR(200), grade VARCHAR(200), outer_diameter
    DOUBLE, hole_diameter DOUBLE, weight DOUBLE, top_depth DOUBLE, base_depth DOUBLE, hole_depth DOUBLE, diameter_uom
    VARCHAR(40), weight_uom VARCHAR(40), depth_uom VARCHAR(40), remark VARCHAR, extras VARCHAR, inventory_id
    VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT
    NULL, merged SMALLINT, CONSTRAINT pk_dv_well_casing PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_casing_uwi_row_key
    UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_casing_uwi FOREIGN KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_casing_load_id ON dv_well_casing (load_id);
CREATE TABLE dv_well_completion (uwi VARCHAR(40) NOT NULL, top_depth DOUBLE, base_depth DOUBLE, gross_thickness DOUBLE,
    net_pay DOUBLE, depth_uom VARCHAR(40), completion_date DATE, strat_unit VARCHAR(200), completion_type VARCHAR(200),
    treatment VARCHAR, oil_rate DOUBLE, gas_rate DOUBLE, water_rate DOUBLE, choke_size DOUBLE, oil_rate_uom VARCHAR(40),
    gas_rate_uom VARCHAR(40), water_rate_uom VARCHAR(40), choke_uom VARCHAR(40), remark VARCHAR, extras VARCHAR,
    inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL,
    row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_well_completion PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_completion_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_completion_uwi FOREIGN KEY(uwi)
    REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_completion_load_id ON dv_well_completion (load_id);
CREATE TABLE dv_well_core (uwi VARCHAR(40) NOT NULL, core_id VARCHAR(100) NOT NULL, top_depth DOUBLE, base_depth DOUBLE,
    recovered_length DOUBLE, depth_uom VARCHAR(40), strat_unit VARCHAR(200), core_type VARCHAR(200), remark VARCHAR,
    extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT
    NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_well_core PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_core_uwi_core_id UNIQUE (uwi, core_id), CONSTRAINT fk_dv_well_core_uwi FOREIGN KEY(uwi) REFERENCES
    dv_well (uwi));
CREATE INDEX ix_dv_well_core_load_id ON dv_well_core (load_id);
CREATE TABLE dv_well_dir_srvy_hdr (uwi VARCHAR(40) NOT NULL, survey_id VARCHAR(100) NOT NULL, north_reference
    VARCHAR(40), survey_kind VARCHAR(40), extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL,
    load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT
    pk_dv_well_dir_srvy_hdr PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_dir_srvy_hdr_uwi_survey_id UNIQUE (uwi,
    survey_id), CONSTRAINT fk_dv_well_dir_srvy_hdr_uwi FOREIGN KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_dir_srvy_hdr_load_id ON dv_well_dir_srvy_hdr (load_id);
CREATE TABLE dv_well_dst (uwi VARCHAR(40) NOT NULL, test_number VARCHAR(60), top_depth DOUBLE, base_depth DOUBLE,
    depth_uom VARCHAR(40), test_date DATE, strat_unit VARCHAR(200), initial_flow_pressure DOUBLE, final_flow_pressure
    DOUBLE, initial_shut_in_pressure DOUBLE, final_shut_in_pressure DOUBLE, pressure_uom VARCHAR(40), oil_rate DOUBLE,
    gas_rate DOUBLE, water_rate DOUBLE, choke_size DOUBLE, oil_rate_uom VARCHAR(40), gas_rate_uom VARCHAR(40),
    water_rate_uom VARCHAR(40), choke_uom VARCHAR(40), recovery VARCHAR, remark VARCHAR, extras VARCHAR, inventory_id
    VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT
    NULL, merged SMALLINT, CONSTRAINT pk_dv_well_dst PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_dst_uwi_row_key UNIQUE
    (uwi, row_key), CONSTRAINT fk_dv_well_dst_uwi FOREIGN KEY(uwi) REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_dst_load_id ON dv_well_dst (load_id);
CREATE TABLE dv_well_formation_top (uwi VARCHAR(40) NOT NULL, strat_unit VARCHAR(200) NOT NULL, top_depth DOUBLE,
    base_depth DOUBLE, top_tvd DOUBLE, top_tvdss DOUBLE, base_tvd DOUBLE, base_tvdss DOUBLE, depth_uom VARCHAR(40), rank
    VARCHAR(200), qualifier VARCHAR(200), interpreter VARCHAR(200), remark VARCHAR, extras VARCHAR, inventory_id
    VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT
    NULL, merged SMALLINT, CONSTRAINT pk_dv_well_formation_top PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_formation_top_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_formation_top_uwi FOREIGN KEY(uwi)
    REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_formation_top_load_id ON dv_well_formation_top (load_id);
CREATE TABLE dv_well_log (uwi VARCHAR(40) NOT NULL, log_id VARCHAR(60) NOT NULL, name VARCHAR(400), index_type
    VARCHAR(400), index_uom VARCHAR(400), top_depth DOUBLE, base_depth DOUBLE, step DOUBLE, log_index BIGINT,
    sample_count BIGINT, extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT
    NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_well_log PRIMARY KEY
    (row_id), CONSTRAINT uq_dv_well_log_uwi_log_id UNIQUE (uwi, log_id), CONSTRAINT fk_dv_well_log_uwi FOREIGN KEY(uwi)
    REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_log_load_id ON dv_well_log (load_id);
CREATE TABLE dv_well_perforation (uwi VARCHAR(40) NOT NULL, top_depth DOUBLE, base_depth DOUBLE, depth_uom VARCHAR(40),
    perforation_date DATE, strat_unit VARCHAR(200), shot_density DOUBLE, remark VARCHAR, extras VARCHAR, inventory_id
    VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT
    NULL, merged SMALLINT, CONSTRAINT pk_dv_well_perforation PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_perforation_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_perforation_uwi FOREIGN KEY(uwi)
    REFERENCES dv_well (uwi));
CREATE INDEX ix_dv_well_perforation_load_id ON dv_well_perforation (load_id);
CREATE TABLE dv_prod_volume (prod_entity_id VARCHAR(250) NOT NULL, uwi VARCHAR(40), pool VARCHAR(200), field_name
    VARCHAR(200), period_start DATE NOT NULL, period_type VARCHAR(20) NOT NULL, oil_volume DOUBLE, gas_volume DOUBLE,
    water_volume DOUBLE, condensate_volume DOUBLE, water_injected_volume DOUBLE, gas_injected_volume DOUBLE, oil_uom
    VARCHAR(40), gas_uom VARCHAR(40), water_uom VARCHAR(40), condensate_uom VARCHAR(40), water_injected_uom VARCHAR(40),
    gas_injected_uom VARCHAR(40), days_on DOUBLE, hours_on DOUBLE, extras VARCHAR, inventory_id VARCHAR(40), source_ref
    VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT,
    CONSTRAINT pk_dv_prod_volume PRIMARY KEY (row_id), CONSTRAINT uq_dv_prod_volume_prod_entity_id_row_key UNIQUE
    (prod_entity_id, row_key), CONSTRAINT fk_dv_prod_volume_prod_entity_id FOREIGN KEY(prod_entity_id) REFERENCES
    dv_prod_entity (prod_entity_id));
CREATE INDEX ix_dv_prod_volume_load_id ON dv_prod_volume (load_id);
CREATE TABLE dv_well_core_sample (uwi VARCHAR(40) NOT NULL, core_id VARCHAR(100), sample_number VARCHAR(60),
    sample_depth DOUBLE NOT NULL, porosity DOUBLE, permeability DOUBLE, vertical_permeability DOUBLE, grain_density
    DOUBLE, oil_saturation DOUBLE, water_saturation DOUBLE, depth_uom VARCHAR(40), porosity_uom VARCHAR(40),
    permeability_uom VARCHAR(40), density_uom VARCHAR(40), saturation_uom VARCHAR(40), remark VARCHAR, extras VARCHAR,
    inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL,
    row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_well_core_sample PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_core_sample_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_core_sample_uwi_core_id FOREIGN
    KEY(uwi, core_id) REFERENCES dv_well_core (uwi, core_id));
CREATE INDEX ix_dv_well_core_sample_load_id ON dv_well_core_sample (load_id);
CREATE TABLE dv_well_dir_srvy_sta (uwi VARCHAR(40) NOT NULL, survey_id VARCHAR(100), md DOUBLE NOT NULL, inclination
    DOUBLE, azimuth DOUBLE, tvd DOUBLE, ns_offset DOUBLE, ew_offset DOUBLE, depth_uom VARCHAR(40), extras VARCHAR,
    inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id INTEGER NOT NULL, row_key BIGINT NOT NULL,
    row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_well_dir_srvy_sta PRIMARY KEY (row_id), CONSTRAINT
    uq_dv_well_dir_srvy_sta_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT fk_dv_well_dir_srvy_sta_uwi_survey_id FOREIGN
    KEY(uwi, survey_id) REFERENCES dv_well_dir_srvy_hdr (uwi, survey_id));
CREATE INDEX ix_dv_well_dir_srvy_sta_load_id ON dv_well_dir_srvy_sta (load_id);
CREATE TABLE dv_well_log_curve (uwi VARCHAR(40) NOT NULL, log_id VARCHAR(60), curve_index BIGINT, mnemonic VARCHAR(400),
    unit VARCHAR(400), description VARCHAR, value_count BIGINT, min_value DOUBLE, max_value DOUBLE, mean_value DOUBLE,
    quality_flags VARCHAR(200), extras VARCHAR, inventory_id VARCHAR(40), source_ref VARCHAR(400) NOT NULL, load_id
    INTEGER NOT NULL, row_key BIGINT NOT NULL, row_id INTEGER NOT NULL, merged SMALLINT, CONSTRAINT pk_dv_well_log_curve
    PRIMARY KEY (row_id), CONSTRAINT uq_dv_well_log_curve_uwi_row_key UNIQUE (uwi, row_key), CONSTRAINT
    fk_dv_well_log_curve_uwi_log_id FOREIGN KEY(uwi, log_id) REFERENCES dv_well_log (uwi, log_id));
CREATE INDEX ix_dv_well_log_curve_load_id ON dv_well_log_curve (load_id);
