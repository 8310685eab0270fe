COPY (SELECT visits.*, created, words
      FROM read_csv(${visits.csv}) visits JOIN read_csv(${pages.csv}) pages USING (url)
      ORDER BY visits.url)
TO 'joined.csv' (HEADER);
