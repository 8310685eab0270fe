<package xmlns="urn:tributary:package:1" description="Left joins orders to customers, both already sorted.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="sorted-join">
    <csv-source name="orders" path="${data}/orders-sorted.csv" sorted-by="customer_id">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>

    <csv-source name="customers" path="${data}/customers-sorted.csv" sorted-by="customer_id">
      <column name="customer_id" type="int32"/>
      <column name="email" type="string"/>
      <column name="name" type="string"/>
      <column name="city" type="string"/>
      <column name="signup_date" type="date"/>
    </csv-source>

    <merge-join name="joined" left="orders" right="customers" type="left" on="customer_id"/>
    <csv-destination path="${out}/joined.csv"/>
  </dataflow>
</package>
