<package xmlns="urn:tributary:package:1" description="Reads orders as text, and converts them from German spellings.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="convert">
    <csv-source name="orders" path="${data}/web-orders-german.csv" delimiter=";">
      <column name="order_id" type="string"/>
      <column name="customer_id" type="string"/>
      <column name="product_id" type="string"/>
      <column name="order_date" type="string"/>
      <column name="quantity" type="string"/>
      <column name="amount" type="string"/>
      <column name="status" type="string"/>
      <column name="note" type="string"/>
    </csv-source>
    <convert locale="de-DE">
      <column name="order_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="product_id" type="int32"/>
      <column name="order_date" type="date" format="dd.MM.yyyy"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
    </convert>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
</package>
