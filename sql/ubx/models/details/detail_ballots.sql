-- One layout whose details some unflagged manuals give in a vote, how many do, and a definition that has it. A reading
-- that copies the page, or that was shown the consensus, is no vote: its manual's delivered reading is.
with copies as (
    select made.reading_id, delivered.reading_id as delivered_id, delivered.layout_id as delivered_layout_id
    from ubx.made_readings as made
    left join ubx.text_support using (reading_id)
    left join (from qc_ubx.graded_readings where is_best_delivered and origin = 'delivered') as delivered using (subject)
    where made.extractor = 'reader' or saw_consensus
),

counted as (
    select
        vote_id,
        fingerprint,
        if(copies.reading_id is null, layout_id, delivered_layout_id) as stated_layout_id,
        count(*) as manual_count,
        max(if(copies.reading_id is null, ballots.reading_id, delivered_id)) as stated_reading_id
    from ubx.final_ballots as ballots
    left join copies on ballots.reading_id = copies.reading_id
    where status <> 'flagged'
    group by all
)

select vote_id, fingerprint, layout_id, manual_count, definition_id
from counted
inner join ubx.readings on stated_reading_id = reading_id
where stated_layout_id is not null
