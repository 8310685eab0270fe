<package xmlns="urn:tributary:package:1" description="The plain password opens what the decrypted one created.">
  <jdbc-connection name="warehouse" url="jdbc:h2:./target/warehouse" user="loader" password="${env.WAREHOUSE_PASSWORD}"/>

  <dataflow>
    <jdbc-source connection="warehouse" table="item" order-by="id">
      <column name="id" type="int64"/>
      <column name="name"/>
    </jdbc-source>
    <csv-destination path="target/items.csv"/>
  </dataflow>
</package>
