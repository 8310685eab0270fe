\copy orders from '${data}/orders-to-load.csv' (format csv, header);

-- [before]
TRUNCATE orders;
CHECKPOINT;

-- [after]
\copy orders to 'orders.csv' (format csv, header);
