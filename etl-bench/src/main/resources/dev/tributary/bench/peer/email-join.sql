COPY (SELECT events.*, customer_id, name, city, signup_date
      FROM read_csv(${events.csv}) events JOIN read_csv(${customers.csv}) customers USING (email)
      ORDER BY events.email)
TO 'joined.csv' (HEADER);
