<package xmlns="urn:tributary:package:1" description="Finds the new, changed and deleted orders of two files that are in order.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="compare">
    <csv-source name="orders" path="${data}/web-orders.csv" sorted-by="order_id">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <csv-source name="revised" path="${data}/web-orders-revised.csv" sorted-by="order_id">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <compare name="delta" old="orders" new="revised" on="order_id"/>
    <csv-destination input="delta.new" path="${out}/new.csv"/>
    <csv-destination input="delta.changed" path="${out}/changed.csv"/>
    <csv-destination input="delta.deleted" path="${out}/deleted.csv"/>
    <discard input="delta.same"/>
  </dataflow>
</package>
