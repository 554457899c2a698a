-- Fiscal calendars, and the words for periods and filings in messages.

-- Months since the year 0, of the month's end nearest to a date: 1 April counts as March.
create macro finance_month(day) as (year(day - 15) * 12 + month(day - 15) - 1)::integer;

create macro finance_month_end(month_number) as last_day(make_date(month_number // 12, month_number % 12 + 1, 1));

-- How many months after the last quarter's end a month is: 0, 1 or 2.
create macro finance_months_past_quarter(month_number, year_end_month) as (month_number + 13 - year_end_month) % 3;

-- A fiscal year is named after the calendar year in which it ends.
create macro finance_fiscal_year(month_number, year_end_month) as (month_number + 12 - year_end_month) // 12;

create macro finance_quarter(month_number, year_end_month) as (month_number + 12 - year_end_month) % 12 // 3 + 1;

create macro finance_period_name(period_end, months) as
    case when months is null then strftime(period_end, '%-d %b %Y') else months || strftime(period_end, 'M %b %Y') end;

create macro finance_weaker(status, other) as if(weakness(other) > weakness(status), other, status);

-- The flows that are held to period arithmetic. Other rows move between names too freely.
create macro finance_is_key_flow(statement, canonical) as
    case statement
        when 'pl' then canonical in ('revenue_net', 'gross_profit', 'profit_before_tax', 'net_profit')
        when 'cf' then canonical in ('cfo', 'cfi', 'cff', 'net_cash_change')
        else false
    end;

create macro finance_unit_type(scale) as
    case scale
        when 1 then 'units'
        when 1000 then 'thousands'
        when 100000 then 'lakhs'
        when 1000000 then 'millions'
        when 10000000 then 'crores'
        when 1000000000 then 'billions'
    end;

-- A decimal as a JSON number. With no decimal point, a whole number keeps every digit instead of becoming a double.
create macro finance_json_number(figure) as regexp_replace(figure::varchar, '\.0*$', '')::json;

-- A row's name in a Ref: A to Z, then AA to ZZ.
create macro finance_ref_name(row_number) as
    if(row_number > 26, chr((64 + (row_number - 1) // 26)::integer), '') || chr((65 + (row_number - 1) % 26)::integer);

-- A figure as an extraction writes it: its printed decimals, commas between thousands, and brackets if negative.
create macro finance_cell_text(figure, decimals) as
    if(figure < 0, '(', '')
    || format('{:,}', trunc(abs(figure))::hugeint)
    || if(decimals > 0, '.' || rpad(split_part(figure::varchar, '.', 2), decimals::integer, '0'), '')
    || if(figure < 0, ')', '');

-- A label for a table's cell. The marks whose backslash the loader would keep are written as entities.
create macro finance_label_text(label) as
    replace(replace(replace(replace(replace(
        markdown_text(label), '\<', '&lt;'), '\>', '&gt;'), '\[', '&#91;'), '\]', '&#93;'), '\~', '&#126;');
