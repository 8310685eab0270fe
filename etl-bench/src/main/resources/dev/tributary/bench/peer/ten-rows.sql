COPY (SELECT * FROM read_csv(${ten-orders.csv}) ORDER BY customer_id NULLS FIRST)
TO 'sorted.csv' (HEADER);
