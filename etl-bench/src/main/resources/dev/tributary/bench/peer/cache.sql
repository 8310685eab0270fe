COPY (SELECT * FROM read_csv(${web-orders.csv})) TO 'orders.parquet' (COMPRESSION uncompressed);
COPY (SELECT * FROM 'orders.parquet')
TO 'orders.csv' (HEADER);
