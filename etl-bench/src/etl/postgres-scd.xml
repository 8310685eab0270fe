<package xmlns="urn:tributary:package:1" description="Keeps the history of orders, a tenth of which have changed.">
  <parameter name="data"/>
  <parameter name="out"/>
  <jdbc-connection name="scratch" url="jdbc:postgresql://127.0.0.1:${env.PGPORT}/postgres" user="bench"
                   password="${env.PGPASSWORD}"/>
  <dataflow name="postgres-scd">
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
    <scd connection="scratch" table="history" key="order_id" type2="*" as-of="2026-01-01"
         valid-from="valid_from" valid-to="valid_to"/>
  </dataflow>
</package>
