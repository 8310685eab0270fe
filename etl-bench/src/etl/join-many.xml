<package xmlns="urn:tributary:package:1" description="Joins ten orders of each product with ten, many to many.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="join-many">
    <csv-source name="orders" path="${data}/sheet-orders.csv">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <sort name="left" by="product_id"/>
    <csv-source name="others" path="${data}/sheet-orders.csv">
      <column name="order_id" type="int64"/>
      <column name="product_id" type="int32"/>
    </csv-source>
    <sort name="right" by="product_id"/>
    <merge-join left="left" right="right" type="inner" on="product_id" columns="left.*, right.order_id as other_id"/>
    <csv-destination path="${out}/joined.csv"/>
  </dataflow>
</package>
