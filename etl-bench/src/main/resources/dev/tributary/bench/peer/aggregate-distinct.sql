COPY (SELECT order_date,
             count(distinct customer_id) AS customers,
             count(distinct status) AS statuses,
             sum(amount) AS total
      FROM read_csv(${web-orders.csv}) GROUP BY order_date ORDER BY order_date)
TO 'totals.csv' (HEADER);
