-- Words and whole numbers in lower case, between spaces, so that 25 is not found in 125, 2.5 or -25.
create macro seismic_tokens(words) as
' ' || array_to_string(regexp_extract_all(lower(words), '\pL+|-?\d+(?:[.,]\d+)*'), ' ') || ' ';
