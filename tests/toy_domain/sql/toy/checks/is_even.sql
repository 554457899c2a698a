-- A number is odd.
-- on: toy.numbers
-- into: qc_toy.reading_findings
select reading_id, value || ' is odd' as message, value as found from toy.readings where value % 2 = 1
