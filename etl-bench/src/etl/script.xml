<package xmlns="urn:tributary:package:1" description="Splits each address in two, in Java.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="script">
    <csv-source name="events" path="${data}/events.csv">
      <column name="event_id" type="int64"/>
      <column name="email" type="string"/>
      <column name="kind" type="string"/>
      <column name="occurred_at" type="timestamp"/>
    </csv-source>
    <script class="SplitAddress">
      <column name="mailbox"/>
      <column name="host"/>
      <column name="shard" type="int64"/>
    </script>
    <csv-destination path="${out}/events.csv"/>
  </dataflow>
</package>
