<package xmlns="urn:tributary:package:1" description="Sorts names as German does.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="sort-collation">
    <csv-source name="members" path="${data}/members.csv">
      <column name="member_id" type="int32"/>
      <column name="name" type="string"/>
      <column name="joined" type="date"/>
    </csv-source>
    <sort by="name" collation="de"/>
    <csv-destination path="${out}/sorted.csv"/>
  </dataflow>
</package>
