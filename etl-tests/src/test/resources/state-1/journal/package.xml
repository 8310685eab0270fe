<package>
  <variable name="seen" value=""/>
  <foreach-row variable="row">
    <rows>
      <csv-source path="rows.csv">
        <column name="key"/>
      </csv-source>
    </rows>
    <set variable="seen">@seen + @[row.key] + ','</set>
    <dataflow>
      <csv-source path="one.csv"/>
      <csv-destination path="out/${row.key}.csv"/>
    </dataflow>
    <copy-file when="@[row.key] == 'b'" from="mended" to="mended.copy"/>
    <log message="${row.key} after ${seen}"/>
  </foreach-row>
</package>
