COPY (SELECT * FROM read_csv(${web-orders.csv}) UNION ALL SELECT * FROM read_csv(${web-orders-revised.csv}))
TO 'orders.csv' (HEADER);
