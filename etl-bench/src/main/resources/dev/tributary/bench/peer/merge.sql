COPY (SELECT * FROM read_csv(${web-orders.csv}) UNION ALL SELECT * FROM read_csv(${web-orders-revised.csv})
      ORDER BY order_id)
TO 'orders.csv' (HEADER);
