COPY (SELECT * FROM read_csv(${accounts.csv}))
TO 'copy.csv' (HEADER);
