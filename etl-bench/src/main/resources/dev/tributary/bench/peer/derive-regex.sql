COPY (SELECT customer_id, email,
             regexp_matches(email, '^[a-z0-9._]+@[a-z.-]+\.(com|org|net)$') AS valid,
             regexp_extract(email, '@([a-z-]+)', 1) AS host,
             regexp_replace(email, '[0-9]+', '*', 'g') AS masked
      FROM read_csv(${customers.csv}))
TO 'derived.csv' (HEADER);
