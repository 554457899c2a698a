-- adjudication/*.md: for each message on which manuals really differ, the ruling, the manuals with their pages, and the layouts.
with layouts as (
    select *, row_number() over (partition by vote_id order by is_canonical desc, fingerprint) as position
    from ubx.message_layouts
    semi join ubx.adjudications using (vote_id)
),

holders as (
    select vote_id, fingerprint, string_agg(concat(
        '| ', markdown_text(manual), ' | ', markdown_text(firmware), ' | ', protocol_version, ' | ', published,
        ' | ', array_to_string(pages, ', '), ' | ', status, ' |'
    ), e'\n' order by manual) as manual_rows
    from ubx.message_sources
    semi join ubx.adjudications using (vote_id)
    where role <> 'outlier'
    group by vote_id, fingerprint
),

sections as (
    select vote_id, string_agg(format(
        e'## Layout {}: {}\n\n{}| Manual | Firmware | Protocol | Published | Pages | Status |\n|---|---|---|---|---|---|\n{}\n',
        position,
        if(is_canonical, 'canonical', 'alternative'),
        coalesce('Here ' || markdown_text(discrepancy) || e'.\n\n', ''),
        manual_rows
    ), e'\n' order by position) as manuals
    from layouts
    inner join holders using (vote_id, fingerprint)
    group by vote_id
)

select
    format('adjudication/{}.md', file_stem) as path,
    format(
        e'# {}, version {}\n\n{}\n\n{}\n## Side by side\n\n{}\n',
        markdown_text(concat_ws(' ', message, variant)),
        version,
        case ruling
            when 'person' then format(
                'A person made the layout of {} canonical: {}', markdown_text(canonical_source), markdown_text(choice_reason)
            )
            when 'protocol_note' then 'A protocol note makes the first layout canonical.'
            when 'latest_firmware' then 'The latest firmware has the first layout, so it is canonical. The others are older.'
            else 'The order of these manuals is unknown, so a person must choose. The first layout stands in until then.'
        end,
        manuals,
        coalesce(side_by_side, 'No layout has a field.')
    ) as content
from ubx.adjudications
inner join ubx.documents using (vote_id)
inner join sections using (vote_id)
left join ubx.adjudication_tables using (vote_id)
