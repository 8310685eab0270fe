COPY (SELECT customers.*, visit_id, seconds
      FROM read_csv(${customers.csv}) customers JOIN read_csv(${visits.csv}) visits USING (customer_id)
      ORDER BY customers.customer_id)
TO 'joined.csv' (HEADER);
