COPY (SELECT * FROM read_csv(${members.csv}) ORDER BY name COLLATE de)
TO 'sorted.csv' (HEADER);
