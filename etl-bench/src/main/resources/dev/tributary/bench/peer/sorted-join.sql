COPY (SELECT orders.*, email, name, city, signup_date
      FROM read_csv(${orders-sorted.csv}) orders
      LEFT JOIN read_csv(${customers-sorted.csv}) customers USING (customer_id))
TO 'joined.csv' (HEADER);
