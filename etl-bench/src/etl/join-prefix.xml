<package xmlns="urn:tributary:package:1" description="Sorts and joins on addresses that share their first 70 characters.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="join-prefix">
    <csv-source name="visits" path="${data}/visits.csv">
      <column name="visit_id" type="int64"/>
      <column name="url" type="string"/>
      <column name="customer_id" type="int32"/>
      <column name="seconds" type="int32"/>
    </csv-source>
    <sort name="left" by="url"/>
    <csv-source name="pages" path="${data}/pages.csv">
      <column name="url" type="string"/>
      <column name="created" type="date"/>
      <column name="words" type="int32"/>
    </csv-source>
    <sort name="right" by="url"/>
    <merge-join left="left" right="right" type="inner" on="url"/>
    <csv-destination path="${out}/joined.csv"/>
  </dataflow>
</package>
