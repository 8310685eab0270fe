<package>
  <parameter name="factor" type="int32"/>
  <dataflow>
    <csv-source name="numbers" path="numbers.csv">
      <column name="n" type="int32"/>
    </csv-source>
    <derive name="product">
      <column name="result">n * @factor</column>
    </derive>
    <csv-destination path="result.csv"/>
  </dataflow>
</package>
