-- One reading with a layout, and the name and layout by which it is put in a vote. The page's table decides those where
-- there is one.
-- stored: never
select
    readings.*,
    coalesce(tables.message_key, names.name) as name,
    coalesce(table_layout_id, readings.layout_id) as format_id,
    verdict,
    reading_id not in (select reading_id from ubx.structure_findings where severity = 'error') as is_sound,
    origin <> 'attempt' or reading_id in (
        select reading_id from ubx.made_readings
        semi join ubx.unread_tables using (subject)
        semi join (from ubx.text_support where is_supported and not saw_consensus) using (reading_id)
    ) as is_first_hand
from ubx.readings as readings
inner join ubx.vote_names as names using (message_key)
left join (select * from ubx.page_ties where verdict <> 'unsure') using (reading_id)
left join ubx.printed_tables as tables using (table_id)
where format_id is not null
