<package xmlns="urn:tributary:package:1" description="Finds no file at all.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="no-files">
    <csv-source name="orders" path="${data}/no-files/*.csv" once="true">
      <column name="order_id" type="int64"/>
    </csv-source>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
</package>
