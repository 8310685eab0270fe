<package xmlns="urn:tributary:package:1">
  <parameter name="out" default="target/out.csv"/>
  <parameter name="in" default="numbers.csv"/>
  <dataflow>
    <csv-source name="numbers" path="${in}">
      <column name="n" type="int32"/>
    </csv-source>
    <csv-destination path="${out}" columns="n as number"/>
  </dataflow>
</package>
