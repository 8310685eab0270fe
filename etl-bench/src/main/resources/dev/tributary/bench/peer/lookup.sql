-- One statement measured faster than a temporary table, reading the orders twice, or a partitioned COPY.
SET preserve_insertion_order = false;
WITH found AS MATERIALIZED (
       SELECT orders.*, product_name, category, price, products.product_id IS NOT NULL AS known
       FROM read_csv(${orders.csv}) orders LEFT JOIN read_csv(${products.csv}) products USING (product_id)),
     match_file AS (COPY (SELECT * EXCLUDE (known) FROM found WHERE known)
       TO 'match.csv' (HEADER)),
     no_match_file AS (COPY (SELECT * EXCLUDE (product_name, category, price, known) FROM found WHERE NOT known)
       TO 'no-match.csv' (HEADER))
SELECT 1;
