<test xmlns="urn:tributary:package:1" package="orders-with-customers"
      description="A customer who is listed twice would double their orders, so nothing is written.">
  <given source="orders">
    order_id, customer_id
    1,        1
  </given>
  <given source="customers">
    customer_id, company
    1,           Harbour Supplies
    1,           Harbour Supplies Ltd
  </given>

  <expect-failure>"customers" has more than one row with customer_id 1</expect-failure>
  <expect-file path="${out}/*" exists="false"/>
</test>
