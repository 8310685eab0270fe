COPY (SELECT product_id, order_date,
             count(*) AS orders,
             sum(amount) AS total,
             max(status) AS last_status
      FROM read_csv(${web-orders.csv}) GROUP BY product_id, order_date ORDER BY product_id, order_date)
TO 'totals.csv' (HEADER);
