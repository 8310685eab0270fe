<package xmlns="urn:tributary:package:1">
  <dataflow>
    <csv-source path="notes.csv">
      <column name="id" type="int32"/>
      <column name="note"/>
    </csv-source>
    <sort name="sorted" by="id"/>
    <csv-destination path="target/sorted" parts="true" header="false"/>
    <excel-destination input="sorted" path="target/sorted.xlsx"/>
  </dataflow>
</package>
