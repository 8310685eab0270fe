<package xmlns="urn:tributary:package:1" description="Sorts by a text with six values, a date descending and a decimal.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="sort-composite">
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
    <sort by="status, order_date desc, amount"/>
    <csv-destination path="${out}/sorted.csv"/>
  </dataflow>
</package>
