-- A reading that only a consensus supports, where there is no consensus without the votes that the project's own checks
-- withhold.
with withheld as (
    select subject
    from qc.custom_errors as custom
    inner join ubx.subject_bases using (subject)
    where custom_error(custom_errors, basis) is not null
),

lost as (
    select vote_id, count(*) as lost_count
    from ubx.graded_readings
    semi join withheld using (subject)
    semi join ubx.ballots using (reading_id)
    semi join (from ubx.reading_standings where is_in_consensus and is_sound) using (reading_id)
    group by vote_id
),

broken as (
    select vote_id
    from ubx.tallies
    inner join lost using (vote_id)
    cross join settings.ubx
    where agreement_count - lost_count < consensus_manuals or (agreement_count - lost_count) / total_count < consensus_share
)

select reading_id
from ubx.graded_readings
semi join broken using (vote_id)
semi join (from ubx.reading_standings where not is_printed_somewhere) using (reading_id)
where grade = 'consistent' and not is_in_text and not has_explained_error
