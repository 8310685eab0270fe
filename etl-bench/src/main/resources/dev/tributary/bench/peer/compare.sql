SET preserve_insertion_order = false;
WITH found AS MATERIALIZED (
       SELECT was, now FROM read_csv(${web-orders.csv}) was
       FULL JOIN read_csv(${web-orders-revised.csv}) now ON was.order_id = now.order_id
       WHERE was IS DISTINCT FROM now),
     new_file AS (COPY (SELECT now.* FROM found WHERE was.order_id IS NULL)
       TO 'new.csv' (HEADER)),
     deleted_file AS (COPY (SELECT was.* FROM found WHERE now.order_id IS NULL)
       TO 'deleted.csv' (HEADER)),
     changed_file AS (COPY (SELECT now.*, concat_ws(', ',
         CASE WHEN was.customer_id IS DISTINCT FROM now.customer_id THEN 'customer_id' END,
         CASE WHEN was.product_id IS DISTINCT FROM now.product_id THEN 'product_id' END,
         CASE WHEN was.order_date IS DISTINCT FROM now.order_date THEN 'order_date' END,
         CASE WHEN was.quantity IS DISTINCT FROM now.quantity THEN 'quantity' END,
         CASE WHEN was.amount IS DISTINCT FROM now.amount THEN 'amount' END,
         CASE WHEN was.status IS DISTINCT FROM now.status THEN 'status' END,
         CASE WHEN was.note IS DISTINCT FROM now.note THEN 'note' END) AS changed_columns,
         was.customer_id AS old_customer_id,
         was.product_id AS old_product_id,
         was.order_date AS old_order_date,
         was.quantity AS old_quantity,
         was.amount AS old_amount,
         was.status AS old_status,
         was.note AS old_note
       FROM found WHERE was.order_id = now.order_id)
       TO 'changed.csv' (HEADER))
SELECT 1;
