<package xmlns="urn:tributary:package:1" description="Sorts events and customers by email address, and joins them in key order.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="email-join">
    <csv-source name="events" path="${data}/events.csv">
      <column name="event_id" type="int64"/>
      <column name="email" type="string"/>
      <column name="kind" type="string"/>
      <column name="occurred_at" type="timestamp"/>
    </csv-source>
    <sort name="sorted-events" by="email"/>

    <csv-source name="customers" path="${data}/customers.csv">
      <column name="customer_id" type="int32"/>
      <column name="email" type="string"/>
      <column name="name" type="string"/>
      <column name="city" type="string"/>
      <column name="signup_date" type="date"/>
    </csv-source>
    <sort name="sorted-customers" by="email"/>

    <merge-join name="joined" left="sorted-events" right="sorted-customers" type="inner" on="email"/>
    <csv-destination path="${out}/joined.csv"/>
  </dataflow>
</package>
