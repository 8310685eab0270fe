<package xmlns="urn:tributary:package:1" description="Takes dates apart, moves them and formats them.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="derive-dates">
    <csv-source name="events" path="${data}/events.csv">
      <column name="event_id" type="int64"/>
      <column name="occurred_at" type="timestamp"/>
    </csv-source>
    <derive>
      <column name="period">YEAR(occurred_at) * 100 + MONTH(occurred_at)</column>
      <column name="weekday">DATEPART('weekday', occurred_at)</column>
      <column name="due">DATEADD('month', 3, occurred_at)</column>
      <column name="age">DATEDIFF('day', occurred_at, cast('2026-01-01' as date))</column>
      <column name="printed">FORMAT(occurred_at, 'dd/MM/yyyy HH:mm')</column>
      <column name="in_berlin">TO_ZONE(FROM_ZONE(occurred_at, 'UTC'), 'Europe/Berlin')</column>
    </derive>
    <csv-destination path="${out}/derived.csv"/>
  </dataflow>
</package>
