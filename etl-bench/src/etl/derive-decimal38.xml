<package xmlns="urn:tributary:package:1" description="Adds, multiplies, rounds and compares decimals of 38 digits.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="derive-decimal38">
    <csv-source name="ledger" path="${data}/ledger.csv">
      <column name="entry_id" type="int64"/>
      <column name="account_id" type="int32"/>
      <column name="debit" type="decimal(38,10)"/>
      <column name="credit" type="decimal(38,10)"/>
    </csv-source>
    <derive>
      <column name="net">debit - credit</column>
      <column name="taxed">debit * 1.19</column>
      <column name="rounded">ROUND(credit, 2)</column>
      <column name="larger">GREATEST(debit, credit)</column>
    </derive>
    <csv-destination path="${out}/derived.csv"/>
  </dataflow>
</package>
