COPY (SELECT * FROM read_csv(${articles.csv}))
TO 'copy.csv' (HEADER);
