COPY (SELECT url,
             count(*) AS visits,
             sum(seconds) AS total
      FROM read_csv(${visits.csv}) GROUP BY url ORDER BY url)
TO 'totals.csv' (HEADER);
