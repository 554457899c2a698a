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

create macro finance_unit_name(scale) as case scale
    when 1 then 'whole units'
    when 1e3 then 'thousands'
    when 1e5 then 'lakhs'
    when 1e6 then 'millions'
    when 1e7 then 'crores'
    when 1e9 then 'billions'
    else 'units of ' || finance_figure(scale)
end;
