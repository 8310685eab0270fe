COPY (PIVOT read_csv(${balances.csv})
      ON month IN ('jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec')
      USING first(amount) GROUP BY account_id ORDER BY account_id)
TO 'years.csv' (HEADER);
