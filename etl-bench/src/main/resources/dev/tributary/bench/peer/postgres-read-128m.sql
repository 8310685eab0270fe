\copy orders to 'orders.csv' (format csv, header);

-- [once]
ALTER TABLE orders SET UNLOGGED;
\copy orders from '${data}/orders-to-load.csv' (format csv, header);
-- Four more copies, with ids of their own, are quicker to make than to load.
INSERT INTO orders
SELECT order_id + copy * 1000000000::bigint, customer_id, product_id, order_date, quantity, amount, status, note
FROM orders, generate_series(1, 4) copy;
-- Otherwise the first reader would pay for marking every row as committed.
VACUUM (FREEZE, ANALYZE) orders;
CHECKPOINT;
