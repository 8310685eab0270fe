COPY (SELECT account_id,
             sum(amount) AS total,
             max(amount) AS highest
      FROM read_csv(${balances.csv}) GROUP BY account_id ORDER BY account_id)
TO 'totals.csv' (HEADER);
