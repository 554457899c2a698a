-- A reading of a message or variant that its manual does not print. That can be said only of a manual that is known in
-- full: by its outline, or because every table in it was proven.
with known_manuals as (
    select manual
    from ubx.manuals
    inner join ubx.printed_tables using (manual)
    inner join ubx.table_proofs using (table_id)
    group by manual
    having bool_or(has_outline) or bool_and(is_proven)
),

perhaps_unread as (
    select matches.manual, matches.message_key
    from ubx.name_matches as matches
    inner join ubx.unread_tables as unread on matches.manual = unread.manual and printed_key = unread.message_key
)

select reading_id, manual, message, message_key, layout_id, origin
from ubx.readings
semi join known_manuals using (manual)
anti join ubx.named_tables using (manual, message_key)
anti join perhaps_unread using (manual, message_key)
where origin <> 'printed'
