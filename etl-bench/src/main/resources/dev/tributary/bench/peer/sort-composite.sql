COPY (SELECT * FROM read_csv(${web-orders.csv}) ORDER BY status, order_date DESC, amount)
TO 'sorted.csv' (HEADER);
