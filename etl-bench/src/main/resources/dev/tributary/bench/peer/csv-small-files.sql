COPY (SELECT * FROM read_csv('${data}/web-orders/*.csv', auto_detect = false, header = true,
        delim = ',', quote = '"', escape = '"', new_line = '\n', allow_quoted_nulls = false,
        columns = {'order_id': 'int64', 'customer_id': 'int32', 'product_id': 'int32', 'order_date': 'date',
        'quantity': 'int32', 'amount': 'decimal(12,2)', 'status': 'string', 'note': 'string'}))
TO 'orders.csv' (HEADER);
