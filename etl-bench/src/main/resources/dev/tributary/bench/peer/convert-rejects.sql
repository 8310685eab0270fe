SET preserve_insertion_order = false;
WITH found AS MATERIALIZED (
       SELECT *, try_cast(quantity AS int) AS typed
       FROM read_csv(${web-orders-faulty.csv as text})),
     orders_file AS (COPY (SELECT * EXCLUDE (typed) REPLACE (typed AS quantity) FROM found WHERE typed IS NOT NULL)
       TO 'orders.csv' (HEADER)),
     rejects_file AS (COPY (SELECT * EXCLUDE (typed), 'conversion' AS error_code, 'quantity' AS error_column,
                    '"' || quantity || '" is not an int32' AS error_message FROM found WHERE typed IS NULL)
       TO 'rejects.csv' (HEADER))
SELECT 1;
