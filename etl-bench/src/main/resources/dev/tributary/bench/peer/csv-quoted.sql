COPY (SELECT * FROM read_csv(${web-orders-quoted.csv}))
TO 'copy.csv' (HEADER);
