<package xmlns="urn:tributary:package:1" description="Sends orders three ways.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="split">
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
    <split name="kind">
      <case name="closed" when="status in ('returned', 'cancelled')"/>
      <case name="large" when="amount * quantity > 250000"/>
    </split>
    <csv-destination input="kind.closed" path="${out}/closed.csv"/>
    <csv-destination input="kind.large" path="${out}/large.csv"/>
    <csv-destination input="kind.default" path="${out}/others.csv"/>
  </dataflow>
</package>
