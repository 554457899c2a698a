-- One key that a manual prints or an extraction gives it, with the hash of what it rests on: the PDF and the delivered keys.
with delivered as (
    select
        ubx_key_subject(manual, name) as subject, manual, name,
        string_agg(distinct key_basis, ' ' order by key_basis) as delivered
    from ubx.delivered_keys
    group by manual, name
)

select
    subject, manual, name, source_path,
    delivered is null and manual in (select manual from ubx.key_extractions) as is_missing,
    md5(concat_ws(' ', source_hash, delivered)) as basis
from delivered
full join (select subject, manual, name from ubx.printed_keys) using (subject, manual, name)
inner join ubx.manuals using (manual)
