-- One reading beside one table that it can mean, with their differences. The lower `closeness`, the likelier it is
-- meant.
with pairs as (
    select reading_id, subject, origin, arrival, readings.layout_id, table_id, named.layout_id as table_layout_id
    from ubx.readings as readings
    inner join ubx.named_tables as named using (manual, message_key)
    where origin <> 'printed' or reading_id = table_id
),

compared as (
    select
        layout_id,
        table_layout_id,
        case
            when layout_id = table_layout_id then []
            else ubx_differences(found.facts, expected.facts)
        end as differences,
        len(expected.facts) as fact_count
    from (select distinct layout_id, table_layout_id from pairs)
    left join ubx.layout_facts as found using (layout_id)
    inner join ubx.layout_facts as expected on table_layout_id = expected.layout_id
)

select
    pairs.*,
    case when pairs.layout_id is not null then differences end as differences,
    -- A failed answer is nearest to the largest table.
    case
        when pairs.layout_id is null then 2 + 1 / fact_count
        else len(ubx_material(differences)) / (len(ubx_material(differences)) + fact_count)
    end as closeness
from pairs
inner join compared
    on pairs.table_layout_id = compared.table_layout_id and pairs.layout_id is not distinct from compared.layout_id
