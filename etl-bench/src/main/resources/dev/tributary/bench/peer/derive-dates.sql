COPY (SELECT event_id, occurred_at,
             year(occurred_at) * 100 + month(occurred_at) AS period,
             dayofweek(occurred_at) + 1 AS weekday,
             occurred_at + INTERVAL 3 MONTH AS due,
             date_diff('day', occurred_at, TIMESTAMP '2026-01-01') AS age,
             strftime(occurred_at, '%d/%m/%Y %H:%M') AS printed,
             timezone('Europe/Berlin', timezone('UTC', occurred_at)) AS in_berlin
      FROM read_csv(${events.csv}))
TO 'derived.csv' (HEADER);
