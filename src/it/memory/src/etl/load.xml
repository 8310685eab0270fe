<package>
  <parameter name="to"/>
  <dataflow name="load">
    <csv-source name="arrivals" path="in/*.csv" once="true">
      <column name="id" type="int32"/>
    </csv-source>
    <csv-destination path="out/${to}.csv" mode="append"/>
  </dataflow>
  <copy-file name="publish" from="out/${to}.csv" to="target/published/all.csv" if-exists="replace"/>
</package>
