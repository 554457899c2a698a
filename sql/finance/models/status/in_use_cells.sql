-- One figure or dash of a reading in use, with its own status before the checks across filings.
select
    subject,
    ticker,
    filing,
    scope,
    statement,
    cells.* exclude (heading_doubt),
    case
        when blame is not null then 'flagged'
        when is_failing_total and is_derived and cells.is_confirmed then 'flagged'
        when is_derived and can_refute and not agrees then 'unverified'
        when is_derived and cells.is_confirmed and grade = 'failing' then 'unverified'
        when cells.is_confirmed and explanation is not null then 'accepted'
        when cells.is_confirmed and (suspicion is null or ties.is_confirmed)
            then if(in_use.status = 'repaired', 'repaired', 'verified')
        when is_in_failing_identity or suspicion is not null and not coalesce(is_in_sound_sum, false) then 'flagged'
        when heading_doubt is not null then 'unverified'
        when extractor not in ('reader', 'person') and grade = 'failing' then 'unverified'
        when is_in_sound_sum and (is_independent is not false or ties.is_confirmed) and amount is not null
            then 'consistent'
        when value is null and grade = 'consistent' then 'consistent'
        else 'unverified'
    end as status,
    coalesce(
        blame, explanation, if(cells.is_confirmed and not is_derived, null, suspicion),
        if(cells.is_confirmed, null, 'Its heading is in doubt: ' || heading_doubt), doubt,
        if(is_derived and grade = 'failing', 'It is derived from a table that fails a check', null)
    ) as reason,
    coalesce(has_open_error, false) as has_open_error
from finance.in_use as in_use
inner join finance.reading_cells as cells using (reading_id)
left join finance.reading_ties as ties using (reading_id)
left join finance.cell_errors using (reading_id, row_number, column_number)
left join (select table_id as reading_id, * from finance.summed_cells) using (reading_id, row_number, column_number)
