<package xmlns="urn:tributary:package:1" description="Hashes text.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="derive-hash">
    <csv-source name="events" path="${data}/events.csv">
      <column name="event_id" type="int64"/>
      <column name="email" type="string"/>
    </csv-source>
    <derive>
      <column name="md5">MD5(email)</column>
      <column name="sha256">SHA256(email)</column>
    </derive>
    <csv-destination path="${out}/derived.csv"/>
  </dataflow>
</package>
