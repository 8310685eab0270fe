COPY (SELECT * FROM read_csv(${web-orders-german.csv}, decimal_separator = ',', dateformat = '%d.%m.%Y'))
TO 'orders.csv' (HEADER);
