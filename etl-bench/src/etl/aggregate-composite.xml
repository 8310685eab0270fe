<package xmlns="urn:tributary:package:1" description="Totals by two keys, in nearly as many groups as rows.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="aggregate-composite">
    <csv-source name="orders" path="${data}/web-orders.csv">
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
    </csv-source>
    <aggregate group-by="product_id, order_date">
      <column name="orders">count(*)</column>
      <column name="total">sum(amount)</column>
      <column name="last_status">max(status)</column>
    </aggregate>
    <csv-destination path="${out}/totals.csv"/>
  </dataflow>
</package>
