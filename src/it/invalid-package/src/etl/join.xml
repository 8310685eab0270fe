<package xmlns="urn:tributary:package:1">
  <dataflow>
    <csv-source name="orders" path="orders.csv" delimter=";">
      <column name="customer_id" type="int32"/>
    </csv-source>
    <csv-source name="customers" path="customers.csv" sorted-by="customer_id">
      <column name="customer_id" type="int32"/>
    </csv-source>
    <merge-join left="orders" right="customers" on="customer_id"/>
    <csv-destination path="target/joined.csv"/>
  </dataflow>
</package>
