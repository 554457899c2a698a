-- One row, with the name that tieout itself gives it: the item that it is, else the reader's name or one from its label,
-- which is never an item's. Rows of different blocks that would share a name get their section or total in front of it.
with reserved as (
    select statement, item as name from finance.items
    union all
    select statement, synonym from finance.items inner join finance.synonyms on item = canonical
),

settled as (
    select table_id, row_number, arg_min(item, (item is distinct from role, item)) as item
    from finance.table_items
    inner join finance.row_evidence using (table_id, row_number)
    where is_settled
    group by all
),

offered as (
    select
        table_id, row_number, statement, item, role, section, nearest_role, block,
        coalesce(
            case when not has_given_names and (statement, key_name) not in (select (statement, item) from finance.items)
                then canonical
            end,
            nullif(finance_name_of(words, 6), ''),
            'other'
        ) as name
    from finance.row_evidence as evidence
    left join settled using (table_id, row_number)
),

plain as (
    select offered.* replace (coalesce(item, name || if(reserved.name is null, '', '_other')) as name)
    from offered
    left join reserved using (statement, name)
),

prefixes as (
    select
        *,
        coalesce(replace(nearest_role, 'total_', ''), '') as total_name,
        finance_name_of(section, 4) as short_section,
        count(distinct block) over same_name as block_count,
        count(distinct total_name) over same_name = block_count as totals_differ,
        count(distinct short_section) over same_name = block_count as sections_differ
    from plain
    window same_name as (partition by table_id, name)
)

select
    table_id,
    row_number,
    item,
    concat_ws('_', nullif(case
        when item is not null or role is not null or block_count = 1 then ''
        when totals_differ and not (sections_differ and statement = 'pl') then total_name
        when sections_differ then short_section
        else trim(total_name || '_' || finance_name_of(section, 12), '_')
    end, ''), name) as name,
    block
from prefixes
