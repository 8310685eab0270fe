COPY (SELECT * FROM read_csv(${web-orders-faulty.csv}, store_rejects = true))
TO 'orders.csv' (HEADER);
COPY (SELECT column_name AS error_column, error_message, csv_line AS error_text FROM reject_errors)
TO 'rejects.csv' (HEADER);
