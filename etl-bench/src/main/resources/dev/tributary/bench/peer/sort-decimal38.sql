COPY (SELECT * FROM read_csv(${ledger.csv}) ORDER BY debit)
TO 'sorted.csv' (HEADER);
