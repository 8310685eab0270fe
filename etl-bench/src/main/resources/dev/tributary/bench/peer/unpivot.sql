COPY (UNPIVOT (SELECT account_id, tier_1, COLUMNS('^month_') FROM read_csv(${accounts.csv}))
      ON COLUMNS('^month_') INTO NAME month VALUE amount)
TO 'months.csv' (HEADER);
