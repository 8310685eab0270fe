COPY (SELECT orders.*, email, name, city, signup_date
      FROM read_csv(${orders.csv}) orders LEFT JOIN read_csv(${customers.csv}) customers USING (customer_id)
      ORDER BY orders.customer_id NULLS FIRST)
TO 'joined.csv' (HEADER);
