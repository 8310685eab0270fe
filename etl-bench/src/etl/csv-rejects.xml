<package xmlns="urn:tributary:package:1" description="Reads a file of which a third is rejected.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="csv-rejects">
    <csv-source name="orders" path="${data}/web-orders-faulty.csv" on-error="redirect">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <csv-destination path="${out}/orders.csv"/>
    <csv-destination input="orders.error" path="${out}/rejects.csv" columns="error_column, error_message, error_text"/>
  </dataflow>
</package>
