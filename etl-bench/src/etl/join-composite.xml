<package xmlns="urn:tributary:package:1" description="Sorts and left joins on a date and an integer.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="join-composite">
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
    <sort name="left" by="order_date, customer_id"/>
    <csv-source name="revised" path="${data}/web-orders-revised.csv">
      <column name="customer_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="status" type="string"/>
    </csv-source>
    <sort name="right" by="order_date, customer_id"/>
    <merge-join left="left" right="right" type="left" on="order_date, customer_id" columns="left.*, right.status as new_status"/>
    <csv-destination path="${out}/joined.csv"/>
  </dataflow>
</package>
