COPY (SELECT note AS remark, order_id AS id, amount, order_date FROM read_csv(${orders.csv}))
TO 'orders.csv' (HEADER);
