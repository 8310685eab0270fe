CREATE TEMPORARY TABLE staged (LIKE orders);
\copy staged from '${data}/stored-orders-revised.csv' (format csv, header);
ANALYZE staged;
INSERT INTO orders SELECT * FROM staged ON CONFLICT (order_id) DO UPDATE SET
  customer_id = excluded.customer_id,
  product_id = excluded.product_id,
  order_date = excluded.order_date,
  quantity = excluded.quantity,
  amount = excluded.amount,
  status = excluded.status,
  note = excluded.note;

-- [once]
ALTER TABLE orders ADD PRIMARY KEY (order_id);

-- [before]
TRUNCATE orders;
\copy orders from '${data}/stored-orders.csv' (format csv, header);
VACUUM (FREEZE, ANALYZE) orders;
CHECKPOINT;

-- [after]
\copy orders to 'orders.csv' (format csv, header);
