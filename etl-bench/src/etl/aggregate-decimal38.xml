<package xmlns="urn:tributary:package:1" description="Totals decimals of 38 digits.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="aggregate-decimal38">
    <csv-source name="ledger" path="${data}/ledger.csv">
      <column name="account_id" type="int32"/>
      <column name="debit" type="decimal(38,10)"/>
      <column name="credit" type="decimal(38,10)"/>
    </csv-source>
    <aggregate group-by="account_id">
      <column name="debits">sum(debit)</column>
      <column name="highest_credit">max(credit)</column>
    </aggregate>
    <csv-destination path="${out}/totals.csv"/>
  </dataflow>
</package>
