COPY (SELECT line[1:10]::bigint AS event_id, rtrim(line[11:74]) AS email, rtrim(line[75:86]) AS kind,
             line[87:105]::timestamp AS occurred_at
      FROM read_csv('${data}/events.txt', auto_detect = false, header = false, quote = '', columns = {'line': 'string'}))
TO 'events.csv' (HEADER);
