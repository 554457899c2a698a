-- One reading with a layout, and the vote that it belongs to.
select
    reading_id, manual, message_key, origin, is_usable, is_sound, verdict, vote_id, format_id, layout_id,
    verdict is not null or reading_id in (select reading_id from ubx.invented_readings) as is_decided_by_page
from ubx.reading_formats
inner join ubx.format_votes using (name, format_id)
