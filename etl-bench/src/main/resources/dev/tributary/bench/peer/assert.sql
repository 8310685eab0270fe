CREATE TEMPORARY TABLE orders AS
SELECT * FROM read_csv(${web-orders.csv})
WHERE CASE WHEN quantity > 0 AND amount >= 0 THEN true ELSE error('A rule is broken') END;
SELECT error('An id repeats') FROM orders GROUP BY order_id HAVING count(*) != 1;
COPY orders TO 'orders.csv' (HEADER);
