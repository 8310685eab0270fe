COPY (SELECT * FROM read_csv(${accounts.csv}) ORDER BY count_1 NULLS FIRST)
TO 'sorted.csv' (HEADER);
