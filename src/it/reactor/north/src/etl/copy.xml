<package xmlns="urn:tributary:package:1">
  <dataflow>
    <csv-source path="numbers.csv">
      <column name="n" type="int32"/>
    </csv-source>
    <csv-destination path="target/copy.csv"/>
  </dataflow>
</package>
