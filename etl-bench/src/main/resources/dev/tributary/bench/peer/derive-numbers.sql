COPY (SELECT customer_id, quantity, amount,
             round(amount * quantity * 1.19, 2)::decimal(24,4) AS gross,
             (amount * 100)::bigint // quantity AS cents_each,
             sqrt(quantity + 0.5) AS root,
             case when amount > 9000 then 'high' when quantity in (1, 2, 3) then 'few' else 'usual' end AS band,
             COALESCE(customer_id, 0) % 97 AS buyer,
             LEAST(ABS(quantity - 50), 25) AS capped
      FROM read_csv(${orders.csv}))
TO 'derived.csv' (HEADER);
