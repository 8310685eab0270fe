COPY (SELECT order_id::bigint AS order_id, customer_id::int AS customer_id, product_id::int AS product_id,
             strptime(order_date, '%d.%m.%Y')::date AS order_date, quantity::int AS quantity,
             replace(amount, ',', '.')::decimal(12,2) AS amount, status, note
      FROM read_csv(${web-orders-german.csv as text}))
TO 'orders.csv' (HEADER);
