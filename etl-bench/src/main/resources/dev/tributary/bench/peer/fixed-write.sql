COPY (SELECT concat(lpad(event_id::string, 10, ' '), rpad(email, 64, ' '), rpad(kind, 12, ' '), occurred_at)
      FROM read_csv(${events.csv}))
TO 'events.txt' (FORMAT csv, HEADER false, QUOTE '');
