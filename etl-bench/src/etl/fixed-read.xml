<package xmlns="urn:tributary:package:1" description="Reads fields of fixed width.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="fixed-read">
    <fixed-source name="events" path="${data}/events.txt">
      <column name="event_id" type="int64" width="10"/>
      <column name="email" type="string" width="64"/>
      <column name="kind" type="string" width="12"/>
      <column name="occurred_at" type="timestamp" width="19"/>
    </fixed-source>
    <csv-destination path="${out}/events.csv"/>
  </dataflow>
</package>
