<package xmlns="urn:tributary:package:1" description="Cuts, searches, pads and joins text.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="derive-text">
    <csv-source name="events" path="${data}/events.csv">
      <column name="event_id" type="int64"/>
      <column name="email" type="string"/>
      <column name="kind" type="string"/>
    </csv-source>
    <derive>
      <column name="mailbox">LEFT(email, FINDSTRING(email, '@', 1) - 1)</column>
      <column name="host">UPPER(TOKEN(email, '@', 2))</column>
      <column name="plain">REPLACE(TRIM(email), '.', '_')</column>
      <column name="code">LPAD(kind, 12, '*') + '-' + SUBSTRING(email, 2, 4)</column>
      <column name="tag">CONCAT(kind, ':', event_id)</column>
      <column name="letters">LEN(email)</column>
    </derive>
    <csv-destination path="${out}/derived.csv"/>
  </dataflow>
</package>
