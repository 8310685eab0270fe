<package xmlns="urn:tributary:package:1" description="Writes one file after another.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="union-all">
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
    <csv-source name="revised" path="${data}/web-orders-revised.csv">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <union-all inputs="orders, revised"/>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
</package>
