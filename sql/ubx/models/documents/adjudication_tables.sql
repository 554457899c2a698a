-- One adjudicated message's layouts side by side, as a Markdown table. The canonical layout is first, and rows that differ are bold.
with layouts as (
    select vote_id, fingerprint, row_number() over (partition by vote_id order by is_canonical desc, fingerprint) as position
    from ubx.document_layouts
    semi join ubx.adjudications using (vote_id)
),

cells as (
    select
        vote_id, position, block, field.byte_offset,
        markdown_text(concat_ws(' ', field.name, field.data_type || if(field.count > 1, '[' || field.count || ']', ''), field.unit)) as cell
    from (select vote_id, fingerprint, block, unnest(fields) as field from ubx.document_blocks)
    inner join layouts using (vote_id, fingerprint)
),

lines as (
    select vote_id, block, byte_offset, list(coalesce(cell, '') order by position) as texts
    from (select distinct vote_id, block, byte_offset from cells)
    inner join layouts using (vote_id)
    left join cells using (vote_id, position, block, byte_offset)
    group by all
)

select
    vote_id,
    '| Block | Offset | ' || array_to_string(list_transform(range(max(len(texts))), lambda n: 'Layout ' || (n + 1)), ' | ')
        || e' |\n|' || repeat('---|', max(len(texts)) + 2) || e'\n'
        || string_agg(format('| {} | {} | {} |', block, byte_offset, array_to_string(
            list_transform(texts, lambda t: if(t <> '' and list_unique(texts) > 1, '**' || t || '**', t)), ' | '
        )), e'\n' order by block, byte_offset) as side_by_side
from lines
group by vote_id
