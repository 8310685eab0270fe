<package xmlns="urn:tributary:package:1"
         description="Joins orders to their customers. Bad rows and orders without a customer get files of their own.">
  <dataflow name="orders-with-customers">
    <csv-source name="orders" path="data/orders.csv" on-error="redirect" max-errors="10%">
      <column name="order_id" type="int64" required="true"/>
      <column name="customer_id" type="int32"/>
      <column name="ordered" type="date"/>
      <column name="amount" type="decimal(10,2)"/>
    </csv-source>
    <sort name="by-customer" by="customer_id"/>

    <csv-source name="customers" path="data/customers.csv" sorted-by="customer_id">
      <column name="customer_id" type="int32" required="true"/>
      <column name="company" type="string(60)"/>
      <column name="city" type="string(40)"/>
    </csv-source>

    <merge-join name="matched" left="by-customer" right="customers" on="customer_id" unique="right"
                columns="order_id, ordered, amount, company, city"/>
    <csv-destination path="${out}/orders-with-customers.csv"/>

    <merge-join name="orphans" left="by-customer" right="customers" on="customer_id" type="anti"/>
    <csv-destination path="${out}/orders-without-customer.csv"/>

    <csv-destination input="orders.error" path="${out}/orders-rejected.csv"/>
  </dataflow>
</package>
