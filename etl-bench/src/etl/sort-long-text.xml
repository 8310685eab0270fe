<package xmlns="urn:tributary:package:1" description="Sorts rows with long texts.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="sort-long-text">
    <csv-source name="articles" path="${data}/articles.csv">
      <column name="article_id" type="int32"/>
      <column name="published" type="date"/>
      <column name="body" type="string"/>
    </csv-source>
    <sort by="published"/>
    <csv-destination path="${out}/sorted.csv"/>
  </dataflow>
</package>
