-- A subject whose layout an LLM's second pass confirmed: it gave the same as an earlier reading, and passes the checks.
with agreeing as (
    select subject, arrival, action
    from qc_ubx.graded_readings as readings
    inner join ubx.subjects as subjects using (subject)
    left join ubx.text_support as support on readings.reading_id = support.reading_id
    inner join ubx.layout_facts as found on readings.layout_id = found.layout_id
    inner join ubx.layout_facts as used on subjects.layout_id = used.layout_id
    where grade <> 'failing'
        and subject in (select subject from raw.ubx_attempts where action = 'second_pass')
        and len(ubx_material(ubx_differences(found.facts, used.facts))) = 0
)

select subject
from agreeing
group by subject
having max(arrival) filter (action = 'second_pass') > min(arrival)
