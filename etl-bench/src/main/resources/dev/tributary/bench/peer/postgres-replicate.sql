-- The key comes after the rows, which is the quickest way to the same table.
\connect warehouse;
BEGIN;
CREATE TABLE orders (order_id bigint NOT NULL, customer_id integer, product_id integer, order_date date, quantity integer,
                     amount decimal(12,2), status text, note text);
\copy orders from program 'psql --no-psqlrc --dbname=postgres --command="\copy orders to stdout"';
ALTER TABLE orders ADD PRIMARY KEY (order_id);
COMMIT;

-- [once]
\copy orders from '${data}/orders.csv' (format csv, header);
ALTER TABLE orders ADD PRIMARY KEY (order_id);
VACUUM (FREEZE, ANALYZE) orders;
CREATE DATABASE warehouse;

-- [before]
\connect warehouse;
DROP TABLE IF EXISTS orders, tributary_state;
CHECKPOINT;

-- [after]
\connect warehouse;
\copy orders to 'orders.csv' (format csv, header);
\copy (SELECT pg_get_constraintdef(oid) AS key FROM pg_constraint WHERE conrelid = 'orders'::regclass AND contype = 'p') to 'key.csv' (format csv, header);
