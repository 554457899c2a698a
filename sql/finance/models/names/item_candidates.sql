-- One row that may be an item, and the evidence for it. Its role in the sums outranks its wording, and in an extraction
-- the name that it was given is only `near`.
with topical as (
    select evidence.*, item
    from finance.row_evidence as evidence
    inner join finance.items using (statement, measure)
    where finance_has_stem(head || ' ' || section, stems)
),

phrases as (
    select item, head, topical.section, match, string_split(within, ' ') as within
    from (select distinct item, head, section from topical) as topical
    inner join finance.item_wordings as wordings using (item)
    where regexp_full_match(head, wordings.label) and coalesce(regexp_matches(topical.section, wordings.section), true)
),

-- Where revenue and one other row make the gross profit, that row is the cost of sales.
gross_parts as (
    select parts.table_id, parts.row_number, parts.role
    from (select table_id, unnest(terms).row_number as row_number from finance.row_evidence where role = 'gross_profit')
    inner join finance.row_evidence as parts using (table_id, row_number)
    where not is_nil
    qualify count(*) over (partition by table_id) = 2 and bool_or(role = 'revenue_net') over (partition by table_id)
),

-- A total with no label, of the property at cost and then its depreciation.
net_property as (
    select totals.table_id, totals.row_number
    from finance.row_evidence as totals
    inner join topical as parts
        on totals.table_id = parts.table_id
        and parts.row_number in (totals.terms[1].row_number, totals.terms[2].row_number)
    inner join phrases on (parts.item, parts.head, parts.section) = (phrases.item, phrases.head, phrases.section)
    where totals.words = '' and len(totals.terms) = 2 and parts.item = 'property_equipment'
    group by all
    having bool_or(match = 'whole') and bool_or(match = 'rival')
),

found as (
    select
        table_id, row_number, item, 'role' as match, true as is_placed,
        'Its label and its place in the sums give it this name' as evidence
    from finance.row_evidence
    inner join finance.items using (statement)
    where role = item
    union all
    select table_id, row_number, 'cost_of_revenue', 'role', true, 'It is what lies between revenue and gross profit'
    from gross_parts
    where role is null
    union all
    select table_id, row_number, 'property_equipment', 'whole', true, 'It is the property less its depreciation'
    from net_property
    union all
    select
        table_id, row_number, item, match,
        coalesce(list_has_any(within, inside), is_in_sum or measure <> 'money') as is_placed,
        if(is_named_by_section, 'It totals the section that is so headed', 'Its label says so')
        || coalesce(', and it counts towards ' || nearest_role, '')
    from topical
    inner join phrases using (item, head, section)
    -- Outside the totals that it must count towards, it is something else. With none of them, its place is unknown.
    where is_placed or match <> 'rival' and measure = 'money' and not coalesce(list_has_any(within, summed_roles), false)
    union all
    select table_id, row_number, item, 'near', true, 'The extraction gives it this name'
    from finance.row_evidence
    inner join finance.items using (statement)
    where has_given_names and key_name = item
)

select *, list_position(['role', 'whole', 'part', 'rival', 'near'], match) as rank
from found
qualify row_number() over (partition by table_id, row_number, item order by rank, not is_placed, evidence) = 1
