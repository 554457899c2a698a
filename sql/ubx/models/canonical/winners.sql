-- One vote that has an unflagged reading, its canonical fingerprint, and the reading that stands for it: the newest
-- that a page confirms, or else one with the commonest layout. Where manuals really differ, `ruling` says what
-- decided: `person`, `protocol_note`, `latest_firmware`, or nothing yet (`undecided`).
with chosen as (
    select
        vote_id,
        fingerprint,
        case
            when is_chosen and count(*) over (partition by vote_id) > 1 then 'person'
            when latest.vote_id is null then null
            when note_precedence <= 2 then 'protocol_note'
            when fingerprint = latest_fingerprint then 'latest_firmware'
            else 'undecided'
        end as ruling,
        not is_established and count(*) over (partition by vote_id) > 1 as is_disputed
    from ubx.candidates
    left join ubx.latest_layouts as latest using (vote_id)
    qualify row_number() over (
        partition by vote_id
        order by
            is_chosen desc,
            is_established desc,
            case when note_precedence <= 2 then note_precedence end nulls last,
            coalesce(fingerprint = latest_fingerprint, false) desc,
            is_consensus desc,
            is_confirmed desc,
            manual_count desc,
            fingerprint
    ) = 1
),

-- Of the manuals that rank alike, the last by name stands for all.
backers as (
    select
        vote_id, layout_id, status, is_on_page,
        case when is_on_page then published end as confirmed_on,
        max(manual) as manual,
        sum(count(*) filter (not is_waived)) over (partition by vote_id, layout_id) as layout_count
    from ubx.final_ballots
    semi join chosen using (vote_id, fingerprint)
    inner join ubx.manuals using (manual)
    where status <> 'flagged'
    group by vote_id, layout_id, status, is_on_page, confirmed_on
),

best as (
    select vote_id, manual from backers
    qualify row_number() over (
        partition by vote_id
        order by
            is_on_page desc, status = 'accepted', status = 'unverified', confirmed_on desc nulls last,
            layout_count desc, manual desc
    ) = 1
)

select
    vote_id,
    fingerprint,
    ruling,
    is_disputed,
    manual,
    subject,
    status,
    is_on_page,
    case when is_on_page then table_id else reading_id end as reading_id,
    case when is_on_page then table_layout_id else layout_id end as layout_id
from ubx.final_ballots
semi join best using (vote_id, manual)
inner join chosen using (vote_id, fingerprint)
left join ubx.page_ties using (reading_id)
