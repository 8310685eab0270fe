COPY (SELECT *,
             debit - credit AS net,
             debit * 1.19 AS taxed,
             round(credit, 2)::decimal(38,10) AS rounded,
             GREATEST(debit, credit) AS larger
      FROM read_csv(${ledger.csv}))
TO 'derived.csv' (HEADER);
