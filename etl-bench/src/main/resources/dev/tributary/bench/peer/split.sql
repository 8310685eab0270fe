SET preserve_insertion_order = false;
WITH found AS MATERIALIZED (
       SELECT *, CASE WHEN status IN ('returned', 'cancelled') THEN 1 WHEN amount * quantity > 250000 THEN 2 ELSE 3 END AS kind
       FROM read_csv(${web-orders.csv})),
     closed_file AS (COPY (SELECT * EXCLUDE (kind) FROM found WHERE kind = 1)
       TO 'closed.csv' (HEADER)),
     large_file AS (COPY (SELECT * EXCLUDE (kind) FROM found WHERE kind = 2)
       TO 'large.csv' (HEADER)),
     others_file AS (COPY (SELECT * EXCLUDE (kind) FROM found WHERE kind = 3)
       TO 'others.csv' (HEADER))
SELECT 1;
