-- Some notes hold line ends, which needs multiLine. No field can hold the text given as nullValue, so "" stays empty.
CREATE TEMPORARY VIEW orders (order_id bigint, customer_id int, product_id int, order_date date, quantity int,
                              amount decimal(12,2), status string, note string)
USING csv OPTIONS (path 'file://${data}/orders.csv', header true, escape '"', multiLine true, mode 'FAILFAST',
                   nullValue '\u0001');
CREATE TEMPORARY VIEW customers (customer_id int, email string, name string, city string, signup_date date)
USING csv OPTIONS (path 'file://${data}/customers.csv', header true, escape '"', mode 'FAILFAST', nullValue '\u0001');
INSERT OVERWRITE DIRECTORY 'file://${out}/joined'
USING csv OPTIONS (header true, escape '"', ignoreLeadingWhiteSpace false, ignoreTrailingWhiteSpace false)
SELECT orders.*, email, name, city, signup_date
FROM orders LEFT JOIN customers ON orders.customer_id = customers.customer_id
ORDER BY orders.customer_id NULLS FIRST;
