SET preserve_insertion_order = false;
COPY (SELECT events.*, customer_id, name, city, signup_date
      FROM read_csv(${events.csv}) events LEFT JOIN read_csv(${customers.csv}) customers USING (email))
TO 'found.csv' (HEADER);
