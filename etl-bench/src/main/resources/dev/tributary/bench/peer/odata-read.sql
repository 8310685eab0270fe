COPY (SELECT unnest(value, recursive := true)
      FROM read_json('${data}/odata/*', format = 'unstructured', columns = {'value': 'STRUCT(
        order_id int64, customer_id int32, product_id int32, order_date date,
        quantity int32, amount decimal(12,2), status string, note string)[]'}))
TO 'orders.csv' (HEADER);
