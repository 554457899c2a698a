-- One distinct definition that models delivered, and its layout.
select hash as definition_id, ubx_layout(value) as layout, ubx_layout_id(layout) as layout_id
from raw.ubx_extractions_definitions
