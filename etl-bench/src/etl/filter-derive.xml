<package xmlns="urn:tributary:package:1" description="Filters orders, and adds a decimal and a text column.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="filter-derive">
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
    <filter where="status != 'cancelled' and quantity >= 10"/>
    <derive>
      <column name="gross" type="decimal(18,3)">amount * quantity * 1.2</column>
      <column name="label" type="string">UPPER(status)</column>
    </derive>
    <csv-destination path="${out}/derived.csv"/>
  </dataflow>
</package>
