<package xmlns="urn:tributary:package:1" description="Totals expressions in six groups.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="aggregate-few">
    <csv-source name="orders" path="${data}/orders.csv">
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
    </csv-source>
    <aggregate group-by="status">
      <column name="orders">count(*)</column>
      <column name="items">sum(quantity)</column>
      <column name="net">sum(amount * quantity)</column>
      <column name="gross">sum(amount * quantity * 1.19)</column>
      <column name="last_order">max(order_date)</column>
    </aggregate>
    <csv-destination path="${out}/totals.csv"/>
  </dataflow>
</package>
