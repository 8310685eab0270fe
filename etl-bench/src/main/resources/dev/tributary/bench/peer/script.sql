COPY (SELECT *, split_part(email, '@', 1) AS mailbox, split_part(email, '@', 2) AS host, event_id % 16 AS shard
      FROM read_csv(${events.csv}))
TO 'events.csv' (HEADER);
