-- discrepancy_report.json: each message on which manuals disagree, and each subject, bit range, scale and unit that is
-- withheld.
with disagreements as (
    select coalesce(list(struct_pack(
        name := message, variant, protocol_version := version, fingerprint, status, agreement_count, total_count,
        outliers := consensus.outliers
    ) order by message, version, variant), []) as messages
    from ubx.messages
    inner join ubx.document_consensus using (vote_id)
    where len(consensus.outliers) > 0
),

withheld as (
    select coalesce(list(struct_pack(subject, manual, message, reason) order by subject), []) as subjects
    from ubx.subjects
    where status = 'flagged'
),

withheld_details as (
    select coalesce(list(
        struct_pack(message, variant, protocol_version := version, fingerprint, kind, name, value, status, support)
        order by message, version, variant, fingerprint, field_key, kind, bit_key, value
    ), []) as details
    from ubx.details
    where not is_exported
)

select
    'discrepancy_report.json' as path,
    json_object(
        'discrepancies', disagreements.messages, 'withheld', withheld.subjects, 'withheld_details', withheld_details.details
    ) as content
from disagreements, withheld, withheld_details
where exists (select 1 from ubx.subjects)
