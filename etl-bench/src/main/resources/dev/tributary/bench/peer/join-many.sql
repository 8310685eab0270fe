COPY (SELECT orders.*, others.order_id AS other_id
      FROM read_csv(${sheet-orders.csv}) orders JOIN read_csv(${sheet-orders.csv}) others USING (product_id)
      ORDER BY orders.product_id)
TO 'joined.csv' (HEADER);
