-- One field or bit range of a published layout that has an enumeration, with its values as they are exported.
select
    vote_id, fingerprint, field_key, bit_key,
    list(struct_pack(value := value::varchar::json, description := meaning, status, support) order by value) as constants
from ubx.enumerations
where is_exported
group by vote_id, fingerprint, field_key, bit_key
