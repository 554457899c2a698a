-- One distinct definition that models delivered, with its ids and the id of its layout.
select
    definition_id,
    ubx_layout_id(ubx_layout(definition)) as layout_id,
    definition.class_id || ' ' || definition.message_id as ids
from ubx.answers
