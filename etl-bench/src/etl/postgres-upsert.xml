<package xmlns="urn:tributary:package:1" description="Updates and inserts orders by their key.">
  <parameter name="data"/>
  <parameter name="out"/>
  <jdbc-connection name="scratch" url="jdbc:postgresql://127.0.0.1:${env.PGPORT}/postgres" user="bench"
                   password="${env.PGPASSWORD}"/>
  <dataflow name="postgres-upsert">
    <csv-source name="orders" path="${data}/stored-orders-revised.csv">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <jdbc-destination connection="scratch" table="orders" mode="upsert" key="order_id"/>
  </dataflow>
</package>
