-- [once]
-- An order each second, so that 3,600 are within the usual lag of an hour.
ALTER TABLE orders ADD updated_at timestamp NOT NULL
    GENERATED ALWAYS AS (timestamp '2024-01-01' + (order_id - 5000000000) * interval '1 second') STORED;
\copy orders from '${data}/orders.csv' (format csv, header);
ALTER TABLE orders ALTER updated_at DROP EXPRESSION, ADD PRIMARY KEY (order_id);
CREATE INDEX ON orders (updated_at);
VACUUM (FREEZE, ANALYZE) orders;
CREATE DATABASE warehouse;

-- [before]
CHECKPOINT;

-- [after]
-- One transaction wrote each table, so a row that was copied again would show.
\copy (SELECT count(*), sum(amount), max(updated_at), min(xmin::text) = max(xmin::text) AS whole FROM orders) to 'source.csv' (format csv, header);
\connect warehouse;
\copy (SELECT count(*), sum(amount), max(updated_at), min(xmin::text) = max(xmin::text) AS whole FROM orders) to 'copy.csv' (format csv, header);
