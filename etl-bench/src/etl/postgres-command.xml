<package xmlns="urn:tributary:package:1" description="Runs a statement for each order.">
  <parameter name="data"/>
  <parameter name="out"/>
  <jdbc-connection name="scratch" url="jdbc:postgresql://127.0.0.1:${env.PGPORT}/postgres" user="bench"
                   password="${env.PGPASSWORD}"/>
  <dataflow name="postgres-command">
    <csv-source name="orders" path="${data}/stored-orders-revised.csv">
      <column name="order_id" type="int64"/>
      <column name="status" type="string"/>
    </csv-source>
    <sql-command connection="scratch">UPDATE orders SET status = :status WHERE order_id = :order_id</sql-command>
  </dataflow>
</package>
