-- One row per claimed value that no fact bears on, with the cards that come closest to it. A card `may_state` it if it has
-- all of the key's words, or the value and one of them, or a value that is a name. The file is then not called silent.
with unanswered as (
    select distinct path, line, part_number, survey_id, words, claimed_value
    from seismic.statements
    anti join seismic.comparisons using (path, line, part_number, statement_number)
    where strength <> 'refutes' and other_survey_id is null
),

cards as (
    select survey_id, card, regexp_replace(trim(regexp_replace(text, '^\s*C\s*\d{0,2}', '')), '\s+', ' ', 'g') as said, seismic_plain(said) as tokens
    from seismic.cards
    semi join unanswered using (survey_id)
),

scored as (
    select
        survey_id, words, claimed_value, card, said,
        len([word for word in words if list_has_any(string_split(tokens, ' '), string_split(word, '|'))]) as shared,
        length(seismic_plain(claimed_value)) > 3 and contains(tokens, seismic_plain(claimed_value)) as has_value,
        shared > 0 and (has_value or shared = len(words)) or has_value and regexp_matches(claimed_value, '[A-Za-z]{4}') as may_state
    from (select distinct survey_id, words, claimed_value from unanswered)
    inner join cards using (survey_id)
),

closest as (
    select
        survey_id, words, claimed_value,
        bool_or(may_state) as may_state,
        array_to_string(min_by(format('card {} "{}"', card, said), (not may_state, -shared - has_value::int, card), 3), '; ') as cards
    from scored
    where shared > 0 or may_state
    group by all
)

select path, line, part_number, may_state, cards
from unanswered
inner join closest using (survey_id, words, claimed_value)
