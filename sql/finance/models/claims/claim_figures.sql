-- One trusted figure of a company that a claim is about: a standard item, a derived quarter of one, or a row under
-- the label that its page has.
with asked as (
    select distinct ticker from finance.claim_targets
),

printed as (
    select
        subject, column_number, row_number, item, amount, rounding, currency, label, page, amount < 0 as may_lack_sign
    from finance.line_items
    semi join asked using (ticker)
    where is_trusted(status) and amount is not null
    union all
    select
        subject, column_number, row_number, null, amount, rounding, currency, page_label, page,
        page_sign < 0 or regexp_matches(page_label, '(?i)cost|expense|paid|payment|purchase')
            and not regexp_matches(page_label, '(?i)income|gain|proceeds')
    from finance.facts
    inner join (
        select reading_id, ties.row_number, column_number, lines.label as page_label, sign as page_sign
        from finance.cell_ties as ties
        inner join finance.table_rows as lines on (source_id, source_row) = (table_id, lines.row_number)
    ) using (reading_id, row_number, column_number)
    semi join asked using (ticker)
    semi join (from finance.statements where status <> 'flagged') using (subject)
    where is_trusted(status) and amount is not null
),

placed as (
    select
        ticker, scope, statement, period_end, months, month_number, fiscal_year, quarter, precedence, filing,
        printed.* exclude (column_number, row_number, may_lack_sign), box, scale,
        may_lack_sign and (printed.item is null or printed.item in (from finance.outflows)) as may_lack_sign,
        finance_words(printed.label) as words
    from printed
    inner join finance.period_columns using (subject, column_number)
    inner join (select subject, column_number, row_number, box, scale from finance.facts) using (subject, column_number, row_number)
),

derived as (
    select
        ticker, scope, statement, quarters.period_end, 3 as months, max(month_number) as month_number, fiscal_year, quarter,
        canonical as item, quarters.amount, sum(rounding) as rounding, currency, label, method,
        arg_max(struct_pack(subject, filing, page, precedence), sign) as longest,
        canonical in (from finance.outflows) as may_lack_sign
    from finance.quarters as quarters
    semi join asked using (ticker)
    inner join (select * exclude (amount, fiscal_year) from finance.quarter_inputs)
        using (ticker, scope, statement, year_month, quarter, canonical)
    where is_trusted(status) and method <> 'direct_3M'
        and (statement, canonical) in (select (statement, item) from finance.items where is_standard)
    group by all
)

select * from placed
union all by name
select * exclude (longest), unnest(longest, max_depth := 1) from derived
