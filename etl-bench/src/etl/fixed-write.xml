<package xmlns="urn:tributary:package:1" description="Writes fields of fixed width.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="fixed-write">
    <csv-source name="events" path="${data}/events.csv">
      <column name="event_id" type="int64"/>
      <column name="email" type="string"/>
      <column name="kind" type="string"/>
      <column name="occurred_at" type="timestamp"/>
    </csv-source>
    <fixed-destination path="${out}/events.txt">
      <column name="event_id" width="10"/>
      <column name="email" width="64"/>
      <column name="kind" width="12"/>
      <column name="occurred_at" width="19"/>
    </fixed-destination>
  </dataflow>
</package>
