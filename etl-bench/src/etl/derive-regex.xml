<package xmlns="urn:tributary:package:1" description="Matches, extracts and replaces with regular expressions.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="derive-regex">
    <csv-source name="customers" path="${data}/customers.csv">
      <column name="customer_id" type="int32"/>
      <column name="email" type="string"/>
    </csv-source>
    <derive>
      <column name="valid">REGEX_MATCH(email, '^[a-z0-9._]+@[a-z.-]+\.(com|org|net)$')</column>
      <column name="host">REGEX_EXTRACT(email, '@([a-z-]+)')</column>
      <column name="masked">REGEX_REPLACE(email, '[0-9]+', '*')</column>
    </derive>
    <csv-destination path="${out}/derived.csv"/>
  </dataflow>
</package>
