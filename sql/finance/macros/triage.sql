create macro finance_sentence(text) as rtrim(text, '.') || '.';
