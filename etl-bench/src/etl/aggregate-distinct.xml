<package xmlns="urn:tributary:package:1" description="Counts distinct values in each group.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="aggregate-distinct">
    <csv-source name="orders" path="${data}/web-orders.csv">
      <column name="customer_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
    </csv-source>
    <aggregate group-by="order_date">
      <column name="customers">count(distinct customer_id)</column>
      <column name="statuses">count(distinct status)</column>
      <column name="total">sum(amount)</column>
    </aggregate>
    <csv-destination path="${out}/totals.csv"/>
  </dataflow>
</package>
