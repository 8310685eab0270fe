<package xmlns="urn:tributary:package:1" description="Converts a column of which a third is rejected.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="convert-rejects">
    <csv-source name="orders" path="${data}/web-orders-faulty.csv">
      <column name="order_id" type="string"/>
      <column name="customer_id" type="string"/>
      <column name="product_id" type="string"/>
      <column name="order_date" type="string"/>
      <column name="quantity" type="string"/>
      <column name="amount" type="string"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <convert name="typed" on-error="redirect">
      <column name="quantity" type="int32"/>
    </convert>
    <csv-destination path="${out}/orders.csv"/>
    <csv-destination input="typed.error" path="${out}/rejects.csv"/>
  </dataflow>
</package>
