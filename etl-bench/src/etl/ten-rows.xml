<package xmlns="urn:tributary:package:1" description="Sorts ten orders, so that the time is all start-up.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="ten-rows">
    <csv-source name="orders" path="${data}/ten-orders.csv">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <sort name="sorted-orders" by="customer_id"/>
    <csv-destination path="${out}/sorted.csv"/>
  </dataflow>
</package>
