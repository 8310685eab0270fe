<package xmlns="urn:tributary:package:1">
  <parameter name="first" default="default"/>
  <parameter name="second" default="default"/>
  <parameter name="third" default="default"/>
  <dataflow>
    <csv-source path="numbers.csv">
      <column name="n" type="int32"/>
    </csv-source>
    <csv-destination path="target/${first}-${second}-${third}.csv"/>
  </dataflow>
</package>
