-- One distinct definition that models delivered, with its ids and the id of its layout.
select
    hash as definition_id,
    ubx_layout_id(ubx_layout(value)) as layout_id,
    value.class_id || ' ' || value.message_id as ids
from raw.ubx_extractions_definitions
