<package xmlns="urn:tributary:package:1" description="Looks events up by email address in a million customers.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="lookup-text">
    <csv-source name="customers" path="${data}/customers.csv">
      <column name="customer_id" type="int32"/>
      <column name="email" type="string"/>
      <column name="name" type="string"/>
      <column name="city" type="string"/>
      <column name="signup_date" type="date"/>
    </csv-source>
    <csv-source name="events" path="${data}/events.csv">
      <column name="event_id" type="int64"/>
      <column name="email" type="string"/>
      <column name="kind" type="string"/>
      <column name="occurred_at" type="timestamp"/>
    </csv-source>
    <lookup reference="customers" on="email" no-match="ignore"/>
    <csv-destination path="${out}/found.csv"/>
  </dataflow>
</package>
