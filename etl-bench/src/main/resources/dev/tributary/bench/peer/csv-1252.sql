COPY (SELECT * FROM read_csv(${web-orders-1252.csv}, encoding = 'latin-1'))
TO 'orders.csv' (HEADER);
