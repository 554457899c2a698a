-- Figures, pages and names as a message gives them.

create macro finance_figure(figure) as case
    when figure is null then 'blank'
    else if(figure < 0, '-', '') || format('{:,}', trunc(abs(figure))::hugeint)
        || rtrim(regexp_extract(figure::varchar, '\.\d+'), '.0')
end;

create macro finance_pages(pages) as if(len(pages) = 1, 'page ', 'pages ') || array_to_string(pages, ', ');

create macro finance_row_name(label) as if(label = '', 'the unlabelled total', '"' || label || '"');

create macro finance_capitalised(text) as upper(text[1]) || text[2:];

create macro finance_statement_name(statement) as case statement
    when 'pl' then 'profit and loss statement'
    when 'bs' then 'balance sheet'
    else 'cash flow statement'
end;

create macro finance_unit_name(scale) as
    if(scale = 1, 'whole units', coalesce(finance_unit_type(scale), 'units of ' || finance_figure(scale)));

create macro finance_period_text(period_end, months) as concat(months || 'M to ', coalesce(period_end::varchar, 'no date'));

create macro finance_amount_text(amount, value) as coalesce(number_text(amount), number_text(value) || ' in no known unit', '-');

create macro finance_label_letters(label) as regexp_replace(lower(coalesce(label, '')), '[^\pL\pN]', '', 'g');
