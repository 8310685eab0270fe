COPY (SELECT account_id,
             sum(debit) AS debits,
             max(credit) AS highest_credit
      FROM read_csv(${ledger.csv}) GROUP BY account_id ORDER BY account_id)
TO 'totals.csv' (HEADER);
