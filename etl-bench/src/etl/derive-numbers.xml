<package xmlns="urn:tributary:package:1" description="Computes with integers, decimals and floats, and chooses among values.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="derive-numbers">
    <csv-source name="orders" path="${data}/orders.csv">
      <column name="customer_id" type="int32"/>
      <column name="quantity" type="int32"/>
      <column name="amount" type="decimal(12,2)"/>
    </csv-source>
    <derive>
      <column name="gross">ROUND(amount * quantity * 1.19, 2)</column>
      <column name="cents_each">cast(amount * 100 as int64) / quantity</column>
      <column name="root">SQRT(quantity + 0.5)</column>
      <column name="band">case when amount > 9000 then 'high' when quantity in (1, 2, 3) then 'few' else 'usual' end</column>
      <column name="buyer">COALESCE(customer_id, 0) % 97</column>
      <column name="capped">LEAST(ABS(quantity - 50), 25)</column>
    </derive>
    <csv-destination path="${out}/derived.csv"/>
  </dataflow>
</package>
