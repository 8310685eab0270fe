-- One statement does here what takes the package one for each row.
CREATE TEMPORARY TABLE staged (LIKE orders);
\copy staged from '${data}/stored-orders-revised.csv' (format csv, header);
ANALYZE staged;
UPDATE orders SET status = staged.status FROM staged WHERE staged.order_id = orders.order_id;

-- [once]
ALTER TABLE orders ADD PRIMARY KEY (order_id);

-- [before]
TRUNCATE orders;
\copy orders from '${data}/stored-orders.csv' (format csv, header);
VACUUM (FREEZE, ANALYZE) orders;
CHECKPOINT;

-- [after]
\copy orders to 'orders.csv' (format csv, header);
