<package xmlns="urn:tributary:package:1" description="Sorts by a decimal of 38 digits.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="sort-decimal38">
    <csv-source name="ledger" path="${data}/ledger.csv">
      <column name="entry_id" type="int64"/>
      <column name="account_id" type="int32"/>
      <column name="debit" type="decimal(38,10)"/>
      <column name="credit" type="decimal(38,10)"/>
    </csv-source>
    <sort by="debit"/>
    <csv-destination path="${out}/sorted.csv"/>
  </dataflow>
</package>
