COPY (SELECT * FROM read_csv(${web-orders/*.csv}))
TO 'orders.csv' (HEADER);
