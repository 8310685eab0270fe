-- DuckDB converts only the columns that it uses, so the package declares only those.
COPY (SELECT customer_id, count(*) AS orders, sum(amount) AS total,
             min(order_date) AS first_order, max(quantity) AS most_items
      FROM read_csv(${orders.csv}) GROUP BY customer_id ORDER BY customer_id NULLS FIRST)
TO 'totals.csv' (HEADER);
