<package xmlns="urn:tributary:package:1">
  <variable name="next" type="int64" value="1"/>
  <script class="com.example.ReadLastNumber">
    <argument name="file" value="last-number.txt"/>
  </script>

  <dataflow>
    <csv-source path="articles.csv">
      <column name="Id" type="int32"/>
      <column name="Tags"/>
    </csv-source>
    <script name="tags" class="com.example.SplitTags" columns="Id" on-error="redirect">
      <argument name="separator" value="|"/>
      <column name="Tag" type="string(20)"/>
    </script>
    <row-number column="Line" start-at="${next}"/>
    <csv-destination path="target/tags.csv"/>
    <csv-destination input="tags.error" path="target/untagged.csv"/>
  </dataflow>
</package>
