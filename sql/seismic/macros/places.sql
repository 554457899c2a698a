-- Does a card show a place to be of the claimed kind? Texas County is no state, and the Gulf of Guinea no country.
create macro seismic_is_of_kind(place, card, labels, names) as
regexp_matches(place, ' (' || labels || ') ')
or regexp_matches(card, ' (' || labels || ') ' || regexp_escape(place) || '|' || regexp_escape(place) || ' (' || labels || ') ')
or coalesce(regexp_full_match(regexp_replace(trim(replace(place, '  ', ' ')), '^the ', ''), names), false) and not regexp_matches(
    card, ' (of|new|equatorial) ' || regexp_escape(place) || '|' || regexp_escape(place) || ' (county|co|parish|basin|field|river|city|canyon) '
);
