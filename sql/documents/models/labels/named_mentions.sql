-- One field, and one mention whose words name it. `score` weighs all the words around the mention, and `heading` only
-- those above it and its own shape, as suits a cell of a table. Its label `is_explained` if most of its words are the field's.
with field_terms as (
    select distinct hash(collection, field) as field_id, collection, unnest(terms, max_depth := 2)
    from (select distinct collection, unnest(fields, max_depth := 2) from documents.readings)
),

wanted as (
    select distinct source, field_id, row_id is not null and wanted_kind <> 'number' as is_for_cells, unnest(
        case wanted_kind when 'text' then ['text', 'code'] when 'code' then ['code', 'text'] else [wanted_kind] end
    ) as kind
    from documents.leaves
),

wanted_terms as materialized (
    from wanted inner join field_terms using (field_id)
),

positions as (
    select
        source, mention, kind, is_prose, case when figures_in_row <= 1 then 1 when above <> '' and period = ''
            then 0.76 else 0.88 end as share_of_row,
        is_mid_column or beside <> '' and figures_in_row = 1 and kind = 'number' and not is_under_words as is_heading_remote,
        unnest(['beside', 'above', 'section', 'nearby', 'form']) as position,
        unnest([if(is_prose, 0.9, 1), if(is_mid_column, 0.5, if(beside = '' or is_prose, 1, 0.8)), 0.7, 0.7, 1]) as strength,
        string_split(unnest([beside, above, section, nearby, form]), ' ') as terms
    from documents.mentions
),

hits as (
    select
        source, mention, is_heading_remote, share_of_row, field_id, term, role, needs_parent, key_share, title_share,
        is_quoted and not documents_is_generic(term) as is_telling,
        case role when 'rival' then 0 when 'contrast' then 0 when 'description' then 0.6 else 1 end as worth,
        max(strength * if(position = 'above' and is_heading_remote, 0.7, 1) * if(position = 'form' and documents_is_generic(term),
            0.5, 1) * if(is_prose and term in ('amount', 'number'), 0.5, 1)) as strength,
        coalesce(max(if(position = 'form' and documents_is_generic(term), 0.5, 1)) filter (position in ('above', 'form')),
            0) as upper,
        coalesce(max(share) filter (position = 'beside'), 0) as beside_share,
        coalesce(max(share) filter (position = 'above'), 0) as above_share,
        bool_or(position = 'form') as is_form,
        bool_or(position in ('beside', 'form') or position = 'above'
            and (strength = 1 or role = 'rival' and share_of_row < 1)) as is_close,
        bool_or(position = 'section') as is_in_section
    from (select *, unnest(terms) as term, 1 / len(terms) as share from positions where terms <> [''])
    inner join wanted_terms using (source, kind, term)
    where not (is_for_cells and is_prose) and (role <> 'contrast' or position = 'section')
        and not (position = 'form' and (needs_parent and term = 'name'
            or role in ('parent', 'rival') and documents_is_generic(term)))
    group by all
),

totals as (
    select
        source, mention, field_id, is_heading_remote, share_of_row,
        0.5 * (sum(beside_share) > 0.99 and bool_or(is_telling and beside_share > 0))::int as beside_described,
        0.5 * (sum(above_share) > 0.99 and bool_or(is_telling and above_share > 0))::int as above_described,
        greatest(sum(key_share * strength), sum(title_share * strength), beside_described,
            if(is_heading_remote, 0, above_described))
            as coverage,
        greatest(sum(key_share * upper), sum(title_share * upper), above_described) as upper_coverage,
        sum(beside_share * worth) * max((role in ('name', 'description') and beside_share > 0)::int) as beside_precision,
        sum(above_share * worth) * max((role in ('name', 'description') and above_share > 0)::int) as above_precision,
        0.8 * max((role = 'name' and is_form and not documents_is_generic(term) and term not in ('seller', 'buyer'))::int)
            as shape,
        sum(strength * (role = 'description' and not (is_form and documents_is_generic(term)))::int) as described,
        sum(upper * (role = 'description' and not (is_form and documents_is_generic(term)))::int) as upper_described,
        sum((role in ('parent', 'owner') and not documents_is_generic(term))::int) as parents,
        bool_or(role = 'rival' and is_close) as is_ruled_out,
        bool_or(role = 'rival' and upper > 0) as is_ruled_out_above,
        bool_or(role = 'contrast' and is_in_section) as is_in_other_section,
        bool_or(role in ('name', 'description')) as is_named, bool_or(needs_parent) as needs_parent,
        coalesce(max(strength) filter (role = 'owner'), 0) as ownership,
        -- Under the title "Invoice", a customer's number is not the invoice's.
        sum(beside_share) between 0.01 and 0.6 and bool_and(is_in_section or documents_is_generic(term)) filter (role = 'name')
        and bool_and(term in ('number', 'date')) filter (beside_share > 0) as is_named_by_section
    from hits
    group by source, mention, field_id, is_heading_remote, share_of_row
)

select
    source, mention, field_id, is_ruled_out,
    beside_precision >= 0.3 or shape > 0 as is_direct,
    greatest(beside_precision, above_precision * (beside_precision = 0)::int) >= 0.6 as is_explained,
    documents_score(
        coverage, greatest(beside_precision, above_precision * if(is_heading_remote, 0, 0.9), shape), described, parents,
        is_ruled_out
    ) * if(field_id in (select field_id from field_terms where role = 'owner'), 0.45 + 0.55 * ownership, 1)
    * if(is_in_other_section and coverage < 0.7, 0.6, 1)
    * if(is_named_by_section is true, 0.65, 1)
    * if(needs_parent and parents + described = 0, 0.6, 1)
    * if(above_precision = 0, share_of_row, 1) as score,
    documents_score(upper_coverage, greatest(above_precision, shape), upper_described, 0, is_ruled_out_above) as heading
from totals
where is_named or is_ruled_out
