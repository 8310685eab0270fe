CREATE TEMPORARY TABLE staged (LIKE orders);
\copy staged from '${data}/stored-orders-revised.csv' (format csv, header);
ANALYZE staged;
BEGIN;
UPDATE history SET valid_to = '2026-01-01' FROM staged
WHERE staged.order_id = history.order_id AND valid_to IS NULL
  AND (history.customer_id, history.product_id, history.order_date, history.quantity,
       history.amount, history.status, history.note)
  IS DISTINCT FROM (staged.customer_id, staged.product_id, staged.order_date, staged.quantity,
                    staged.amount, staged.status, staged.note);
INSERT INTO history SELECT *, '2026-01-01', NULL FROM staged
WHERE NOT EXISTS (SELECT FROM history WHERE order_id = staged.order_id AND valid_to IS NULL);
COMMIT;

-- [once]
\copy orders from '${data}/stored-orders.csv' (format csv, header);
CREATE TABLE history (LIKE orders, valid_from date, valid_to date, PRIMARY KEY (order_id, valid_from));

-- [before]
TRUNCATE history;
INSERT INTO history SELECT *, '2025-01-01', NULL FROM orders;
VACUUM (FREEZE, ANALYZE) history;
CHECKPOINT;

-- [after]
\copy history to 'orders.csv' (format csv, header);
