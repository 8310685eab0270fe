<package xmlns="urn:tributary:package:1" description="Copies rows with long texts.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="csv-long-text">
    <csv-source name="articles" path="${data}/articles.csv">
      <column name="article_id" type="int32"/>
      <column name="published" type="date"/>
      <column name="body" type="string"/>
    </csv-source>
    <csv-destination path="${out}/copy.csv"/>
  </dataflow>
</package>
