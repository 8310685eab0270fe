<test xmlns="urn:tributary:package:1" package="orders-with-customers"
      description="Each order goes to exactly one file: with its customer, or without.">
  <given source="orders">
    order_id, customer_id, ordered,    amount
    1,        2,           2024-01-08, 120
    2,        1,           2024-01-09, 48.50
    3,        9,           2024-01-10, 19.99
    4,        ,            2024-01-11, 12
  </given>
  <given source="customers">
    customer_id, company,            city
    1,           Harbour Supplies,   Bergen
    2,           "Mill, Stone",      Leeds
  </given>

  <expect at="orders-with-customers.csv">
    order_id, amount, company
    2,        48.50,  Harbour Supplies
    1,        120.00, "Mill, Stone"
  </expect>
  <expect at="orphans" order="any">
    order_id, customer_id
    3,        9
    4,        NULL
  </expect>
  <expect at="orders.error"/>
</test>
