<package xmlns="urn:tributary:package:1" description="Totals by addresses that share their first 70 characters.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="aggregate-prefix">
    <csv-source name="visits" path="${data}/visits.csv">
      <column name="url" type="string"/>
      <column name="seconds" type="int32"/>
    </csv-source>
    <aggregate group-by="url">
      <column name="visits">count(*)</column>
      <column name="total">sum(seconds)</column>
    </aggregate>
    <csv-destination path="${out}/totals.csv"/>
  </dataflow>
</package>
