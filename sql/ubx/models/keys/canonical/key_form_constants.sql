-- One constant of a key's form, with its own status. Firmwares have different constants, so all are gathered, each with
-- its manuals. Two are rivals if they share a name or a value and no manual lists both. A page outranks the vote.
with members as (
    select name as key_name, fingerprint, unnest(members, recursive := true) from ubx.key_forms
),

stated as (
    select
        key_name, fingerprint, manual, manual_rank, is_on_page, name, value, constants.description, position,
        false as is_range, format('page {} of {}', constants.page, manual) as source
    from members
    inner join (select subject, manual, is_on_page from ubx.key_subjects) using (subject)
    inner join ubx.printed_constants as constants using (subject)
    where is_on_page and fault is null

    union all by name

    select key_name, fingerprint, manual, manual_rank, false as is_on_page, name, value, description, position, is_range, fault
    from members
    inner join (select subject, manual, reading_id from ubx.key_subjects) using (subject)
    inner join ubx.key_constants using (reading_id)
    anti join (from ubx.printed_constants where fault is null) using (subject)
),

refuted as (
    select distinct key_name, name, value, true as is_refuted from ubx.unprinted_constants
),

tallies as (
    select
        key_name, fingerprint, name, value,
        first(description order by manual_rank) as description,
        first(position order by manual_rank) as position,
        bool_or(is_range) as is_range,
        min(manual_rank) filter (is_on_page) as page_rank,
        first(source order by manual_rank) filter (is_on_page) as source,
        list(manual order by manual) as manuals,
        count(*) filter (fault is null) as manual_count,
        min(fault) as fault
    from stated
    group by key_name, fingerprint, name, value
),

rivalled as (
    select *, (
        select {
            'page_rank': min(page_rank) filter (rivals.name = tallies.name or tallies.page_rank is null),
            'manual_count': coalesce(sum(manual_count), 0)
        }
        from tallies as rivals
        where (rivals.key_name, rivals.fingerprint) = (tallies.key_name, tallies.fingerprint)
            and (rivals.name = tallies.name) <> (rivals.value = tallies.value) and not list_has_any(rivals.manuals, tallies.manuals)
    ) as rivals
    from tallies
)

select
    key_name, fingerprint, name, value, description, position, is_range, manuals,
    case
        when page_rank is not null then if(rivals.page_rank < page_rank, 'superseded', 'verified')
        when manual_count = 0 or is_refuted then 'flagged'
        when rivals.page_rank is not null then 'disputed'
        when manual_count >= consensus_manuals and manual_count / (manual_count + rivals.manual_count) >= consensus_share
            then 'consistent'
        when rivals.manual_count > 0 then 'disputed'
        else 'unverified'
    end as status,
    case
        when source is not null then source
        when status = 'flagged' then coalesce('it ' || fault, 'a page that should have it does not')
        else format('{} of {} manuals', manual_count, manual_count + rivals.manual_count)
    end as support,
    status in ('verified', 'consistent', 'unverified') as is_exported
from rivalled
left join refuted using (key_name, name, value)
cross join (select consensus_manuals, consensus_share from settings.ubx)
