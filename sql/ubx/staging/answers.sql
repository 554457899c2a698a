-- One distinct definition that models delivered.
select distinct md5(to_json(definition)) as definition_id, definition from raw.ubx_extractions where definition is not null
