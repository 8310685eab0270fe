<package xmlns="urn:tributary:package:1" description="Sorts orders and customers, and left joins them in key order.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="sort-join">
    <csv-source name="orders" path="${data}/orders.csv">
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

    <csv-source name="customers" path="${data}/customers.csv">
      <column name="customer_id" type="int32"/>
      <column name="email" type="string"/>
      <column name="name" type="string"/>
      <column name="city" type="string"/>
      <column name="signup_date" type="date"/>
    </csv-source>
    <sort name="sorted-customers" by="customer_id"/>

    <merge-join name="joined" left="sorted-orders" right="sorted-customers" type="left" on="customer_id"/>
    <csv-destination path="${out}/joined.csv"/>
  </dataflow>
</package>
