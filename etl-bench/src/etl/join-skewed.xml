<package xmlns="urn:tributary:package:1" description="Sorts and joins where one key has half of the rows.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="join-skewed">
    <csv-source name="customers" path="${data}/customers.csv">
      <column name="customer_id" type="int32"/>
      <column name="email" type="string"/>
      <column name="name" type="string"/>
      <column name="city" type="string"/>
      <column name="signup_date" type="date"/>
    </csv-source>
    <sort name="left" by="customer_id"/>
    <csv-source name="visits" path="${data}/visits.csv">
      <column name="visit_id" type="int64"/>
      <column name="customer_id" type="int32"/>
      <column name="seconds" type="int32"/>
    </csv-source>
    <sort name="right" by="customer_id"/>
    <merge-join left="left" right="right" type="inner" on="customer_id"/>
    <csv-destination path="${out}/joined.csv"/>
  </dataflow>
</package>
