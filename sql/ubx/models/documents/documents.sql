-- One canonical message as a JSON document, and the name of its file.
-- stored: never
with alternatives as (
    select
        vote_id,
        list(struct_pack(fingerprint, discrepancy, firmware, manuals, length, fields, repeated_groups) order by fingerprint)
            as alternatives
    from ubx.document_layouts
    where not is_canonical
    group by vote_id
),

annotations as (
    select vote_id, list(note order by note_number) as annotations
    from (select note_number, note, unnest(vote_ids) as vote_id from ubx.document_notes)
    group by vote_id
)

select
    vote_id,
    -- A name that is too long or too odd for a file gets a hash, so that no two share one.
    regexp_replace(concat_ws(
        '-',
        substr(message, len('UBX-') + 1, 150),
        case when not regexp_full_match(message, '[\w-]{1,154}') then left(md5(message), 8) end,
        variant,
        'v' || version
    ), '[^\w-]+', '_', 'g') as file_stem,
    to_json(struct_pack(
        name := message, variant, protocol_version := version, fingerprint, status, aliases,
        class_id, message_id, direction, printed_direction, description, comment, length,
        selector := {
            'version_field': version_field, 'version': case when is_version_stated then version end,
            'field': selector_field, 'value': selector_value, 'length_bytes': length.bytes
        },
        firmware, manuals, fields, repeated_groups,
        alternatives := coalesce(alternatives, []), annotations := coalesce(annotations, []), consensus
    )) as document
from ubx.messages
inner join ubx.document_layouts using (vote_id, fingerprint)
inner join ubx.document_consensus using (vote_id)
left join alternatives using (vote_id)
left join annotations using (vote_id)
