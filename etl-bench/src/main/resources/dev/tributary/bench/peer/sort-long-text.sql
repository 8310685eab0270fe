COPY (SELECT * FROM read_csv(${articles.csv}) ORDER BY published)
TO 'sorted.csv' (HEADER);
