<package xmlns="urn:tributary:package:1" description="Checks a rule on each order, and that no id repeats.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="assert">
    <csv-source name="orders" path="${data}/web-orders.csv">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <assert that="quantity > 0 and amount >= 0"/>
    <assert that="count(*) == 1" group-by="order_id"/>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
</package>
