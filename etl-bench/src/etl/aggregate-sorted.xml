<package xmlns="urn:tributary:package:1" description="Totals rows that are already in key order.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="aggregate-sorted">
    <csv-source name="balances" path="${data}/balances.csv" sorted-by="account_id">
      <column name="account_id" type="int32"/>
      <column name="month" type="string"/>
      <column name="amount" type="decimal(12,2)"/>
    </csv-source>
    <aggregate group-by="account_id">
      <column name="total">sum(amount)</column>
      <column name="highest">max(amount)</column>
    </aggregate>
    <csv-destination path="${out}/totals.csv"/>
  </dataflow>
</package>
