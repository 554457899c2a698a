-- One distinct definition that models delivered, and the id of its layout.
select hash as definition_id, ubx_layout_id(ubx_layout(value)) as layout_id
from raw.ubx_extractions_definitions
