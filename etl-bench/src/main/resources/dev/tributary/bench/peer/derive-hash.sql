COPY (SELECT event_id, email,
             MD5(email) AS md5,
             SHA256(email) AS sha256
      FROM read_csv(${events.csv}))
TO 'derived.csv' (HEADER);
