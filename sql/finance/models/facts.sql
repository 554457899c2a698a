-- One printed figure or dash of the reading in use. Its status is its own: a flagged statement's sound cells stay
-- trusted. `value` is signed and in printed units, and `amount` is in whole units of the currency. A person's
-- acceptance reaches only the cells that its findings flagged. An error from the project's own check flags them all.
-- A cell whose name is in doubt is not trusted.
-- columns: subject varchar, ticker varchar, filing varchar, scope varchar, statement varchar, status varchar,
-- columns: label varchar, canonical varchar, period_end date, months bigint, value decimal(28,6),
-- columns: amount decimal(28,6), currency varchar, page bigint, reason varchar, reading_id varchar, row_number bigint,
-- columns: column_number bigint, section varchar, figure_name varchar, item varchar, block varchar, ref varchar,
-- columns: terms struct(row_number bigint, sign bigint)[], is_total boolean, is_memo boolean, line bigint,
-- columns: measure varchar, heading varchar, text varchar, decimals bigint, source_value decimal(28,6),
-- columns: scale decimal(28,6), box double[], is_derived boolean, rounding decimal(28,6), is_confirmed boolean,
-- columns: figure_status varchar
with blamed as (
    select subject, cells.row_number, cells.column_number, min(message) as blame
    from finance.subject_findings as findings
    inner join finance.in_use_cells as cells using (subject)
    where
        severity = 'error' and explanation is null
        and coalesce(findings.row_number = cells.row_number, true)
        and coalesce(findings.column_number = cells.column_number, true)
        and (
            coalesce(findings.row_number, findings.column_number) is not null or measure = 'money' and not is_confirmed
            -- A page confirms another company's figures just as well.
            or check_name = 'finance_company_wrong'
        )
    group by all
),

rulings as (
    select subject, is_excluded or custom_error is not null as is_all_flagged, reason as ruling
    from finance.statements
    where is_waived or is_all_flagged
),

judged as (
    select
        cells.* replace (
            case
                when is_all_flagged then 'flagged'
                when ruling is not null and (blame is not null or cells.status = 'flagged' and has_open_error)
                    then 'accepted'
                when blame is not null then 'flagged'
                else cells.status
            end as status,
            coalesce(if(is_all_flagged or blame is not null or cells.status = 'flagged', ruling, null), blame, reason)
                as reason
        )
    from finance.in_use_cells as cells
    left join blamed using (subject, row_number, column_number)
    left join rulings using (subject)
),

-- The figure of a displaced row goes by the page's name for it, which is in no doubt.
named as (
    select
        * replace (
            if(name_doubt is not null and is_trusted(status), 'unverified', status) as status,
            if(is_trusted(status), coalesce(name_doubt, reason), reason) as reason
        ),
        if(name_doubt is not null and is_trusted(status) and not is_displaced, 'unverified', status) as figure_status
    from judged
)

select
    subject, ticker, filing, scope, statement, status, label, canonical, period_end, months, value, amount, currency,
    page, reason,
    * exclude (
        subject, ticker, filing, scope, statement, status, label, canonical, period_end, months, value, amount,
        currency, page, reason, doubt, has_open_error, name_doubt, is_displaced
    )
from named
order by subject, row_number, column_number
