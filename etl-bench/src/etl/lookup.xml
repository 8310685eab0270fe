<package xmlns="urn:tributary:package:1" description="Looks orders up in products, and separates those that do not match.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="lookup">
    <csv-source name="products" path="${data}/products.csv">
      <column name="product_id" type="int32"/>
      <column name="product_name" type="string"/>
      <column name="category" type="string"/>
      <column name="price" type="decimal(12,2)"/>
    </csv-source>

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
    <lookup name="priced" input="orders" reference="products" on="product_id" no-match="redirect"/>
    <csv-destination input="priced" path="${out}/match.csv"/>
    <csv-destination input="priced.no-match" path="${out}/no-match.csv"/>
  </dataflow>
</package>
