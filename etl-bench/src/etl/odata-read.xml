<package xmlns="urn:tributary:package:1" description="Reads orders from an OData service on loopback.">
  <parameter name="data"/>
  <parameter name="out"/>
  <odata-connection name="shop" url="http://127.0.0.1:${env.ODATA_PORT}/shop"/>
  <dataflow name="odata-read">
    <odata-source name="orders" connection="shop" entity-set="orders">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </odata-source>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
</package>
