COPY (SELECT *, CAST(amount * quantity * 1.2 AS decimal(18,3)) AS gross, upper(status) AS label
      FROM read_csv(${orders.csv}) WHERE status != 'cancelled' AND quantity >= 10)
TO 'derived.csv' (HEADER);
