COPY (SELECT status,
             count(*) AS orders,
             sum(quantity) AS items,
             sum(amount * quantity) AS net,
             sum(amount * quantity * 1.19) AS gross,
             max(order_date) AS last_order
      FROM read_csv(${orders.csv}) GROUP BY status ORDER BY status)
TO 'totals.csv' (HEADER);
