COPY (SELECT event_id, email, kind,
             left(email, strpos(email, '@') - 1) AS mailbox,
             upper(split_part(email, '@', 2)) AS host,
             replace(trim(email), '.', '_') AS plain,
             lpad(kind, 12, '*') || '-' || substring(email, 2, 4) AS code,
             concat(kind, ':', event_id) AS tag,
             length(email) AS letters
      FROM read_csv(${events.csv}))
TO 'derived.csv' (HEADER);
