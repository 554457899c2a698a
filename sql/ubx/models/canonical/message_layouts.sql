-- One published layout of a canonical message: the canonical one, or an alternative that other firmware has.
-- `definition` is the page's table where a page confirms the layout. It is as it was stated: ubx.layout_fields and
-- ubx.layout_blocks have its offsets and sizes worked out, by `layout_id`, and ubx.details its bits, scales and units.
with holders as (
    select
        vote_id,
        fingerprint,
        bool_or(role = 'source') as is_canonical,
        arg_max(
            case when is_on_page then table_id else reading_id end, (is_on_page, published is not null, published, manual)
        ) as newest_reading_id,
        min(discrepancy) as discrepancy
    from ubx.message_sources
    where role <> 'outlier'
    group by vote_id, fingerprint
),

chosen as (
    select holders.* exclude (newest_reading_id), coalesce(reading_id, newest_reading_id) as reading_id
    from holders
    left join ubx.winners using (vote_id, fingerprint)
)

select chosen.*, layout_id, definition
from chosen
inner join ubx.readings using (reading_id)
inner join ubx.stated_definitions using (definition_id)
