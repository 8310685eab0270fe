COPY (SELECT orders.*, revised.status AS new_status
      FROM read_csv(${web-orders.csv}) orders
      LEFT JOIN read_csv(${web-orders-revised.csv}) revised USING (order_date, customer_id)
      ORDER BY orders.order_date, orders.customer_id NULLS FIRST)
TO 'joined.csv' (HEADER);
