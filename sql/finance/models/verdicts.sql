-- One single answer, with its verdict: PASS, FAIL or NOT_FOUND. `amount` is the right figure, in whole units, and `path`
-- and `page` say where it is printed. A claim that the project's own check flags does not pass.
-- columns: id varchar, company varchar, item varchar, period varchar, claimed_value varchar, verdict varchar,
-- columns: message varchar, ticker varchar, standard_item varchar, period_end date, months bigint, amount decimal(38,6),
-- columns: currency varchar, label varchar, filing varchar, path varchar, page bigint, subject varchar
select
    id, company, item, period, claimed_value,
    if(verdict = 'PASS' and custom_error is not null, 'NOT_FOUND', verdict) as verdict,
    if(judged.verdict = 'PASS', coalesce(custom_error, message), message) as message,
    ticker, standard_item, period_end, months, amount::decimal(38, 6) as amount, currency, label, filing, path, page, subject
from finance.claim_verdicts as judged
left join qc_finance.custom_errors using (subject)
order by claim_path, line
