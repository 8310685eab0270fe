<package xmlns="urn:tributary:package:1" description="Totals orders by customer.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="aggregate">
    <csv-source name="orders" path="${data}/orders.csv">
      <column name="customer_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
    </csv-source>
    <aggregate group-by="customer_id">
      <column name="orders">count(*)</column>
      <column name="total">sum(amount)</column>
      <column name="first_order">min(order_date)</column>
      <column name="most_items">max(quantity)</column>
    </aggregate>
    <csv-destination path="${out}/totals.csv"/>
  </dataflow>
</package>
