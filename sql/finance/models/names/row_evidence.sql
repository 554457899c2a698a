-- One row of a reading or of its source, with all that its name can rest on: its label, its section, its role in the
-- sums, and the roles of the totals that it is `inside`. A total with no label of its own takes the heading over its
-- parts. Rows are in one `block` if they have the same section and the same nearest total with a role.
with printed as (
    select
        table_id, statement, has_given_names, row_number, label, measure, terms, is_in_sum, is_total, canonical, key_name,
        figures,
        -- A table in the ledger may have its roles as its names.
        if(has_given_names or count(role) over (partition by table_id) > 0, role, key_names.key_name) as role,
        finance_words(label) as own_words,
        finance_words(section) as section,
        finance_head(section) as section_head,
        list_sum(list_transform(cells, lambda cell: sign * sign(cell.value))) as direction,
        len(figures) = 0 as is_nil
    from finance.table_rows
    inner join (select table_id, statement, has_given_names from finance.tables) using (table_id)
    left join finance.key_names as key_names using (key_name)
    semi join finance.row_totals using (table_id)
),

-- A heading reaches no further than a total that has a role, such as the current assets.
lines as (
    select * replace (if(is_past, '', section) as section, if(is_past, '', section_head) as section_head)
    from (
        select *, coalesce(bool_or(role is not null and is_total and terms[1].row_number < row_number) over (
            partition by table_id, section order by row_number rows between unbounded preceding and 1 preceding
        ), false) as is_past
        from printed
    )
),

sizes as (
    select tree.table_id, total_row, count(*) as size, count(distinct section) = 1 as is_one_section
    from finance.row_totals as tree
    inner join lines using (table_id, row_number)
    where row_number <> total_row
    group by all
),

-- The operating cash flow, and a row of it that a note works out, such as "Cash generated from operations".
operating as (
    select lines.table_id, lines.figures, 'cfo' as role, bool_or(not lines.is_total and len(lines.figures) > 1) as may_have_note
    from lines
    inner join finance.row_totals as tree using (table_id, row_number)
    inner join lines as flows on (lines.table_id, total_row, 'cfo') = (flows.table_id, flows.row_number, flows.role)
    where not lines.is_nil and (lines.role = 'cfo' or regexp_matches(lines.own_words, 'cash .*operati'))
    group by all
),

-- An activity's total with no role still places its parts: that of continuing operations, or one that is printed again
-- under a reconciliation.
totals as (
    select lines.table_id, lines.row_number, coalesce(lines.role, repeated.role, continuing.role) as role
    from lines
    left join operating as repeated
        on (lines.table_id, lines.figures) = (repeated.table_id, repeated.figures)
        and lines.is_total and (contains(lines.own_words, 'operati') or lines.own_words = '' and may_have_note)
    left join (values ('cfo', 'operat'), ('cfi', 'investing'), ('cff', 'financing')) as continuing (role, stem)
        on lines.statement = 'cf' and lines.is_total and regexp_matches(lines.own_words, '\bcontinuing\b')
        and regexp_extract(replace(lines.own_words, 'continuing operations', ''), 'operat|investing|financing') = stem
        and contains(lines.own_words, 'cash') and not contains(lines.own_words, 'discontinued')
),

places as (
    select
        tree.table_id,
        tree.row_number,
        list(role order by size, role) as inside,
        first(role order by size, role) filter (tree.row_number <> tree.total_row) as nearest_role
    from finance.row_totals as tree
    inner join totals on tree.table_id = totals.table_id and tree.total_row = totals.row_number
    left join sizes on (tree.table_id, tree.total_row) = (sizes.table_id, sizes.total_row)
    where role is not null
    group by all
)

select
    lines.* exclude (own_words, section_head, is_past),
    role is null and own_words in ('', 'total', 'subtotal', 'sub total', 'net') and coalesce(is_one_section, false)
        as is_named_by_section,
    if(is_named_by_section, section, own_words) as words,
    if(is_named_by_section, section_head, finance_head(label)) as head,
    coalesce(finance_variant(own_words), finance_variant(section), '') as variant,
    coalesce(inside, []) as inside,
    coalesce(list(role) filter (is_total and role is not null) over (partition by lines.table_id), []) as summed_roles,
    nearest_role,
    concat_ws('|', section, nearest_role) as block
from lines
left join places using (table_id, row_number)
left join sizes on lines.table_id = sizes.table_id and lines.row_number = sizes.total_row
