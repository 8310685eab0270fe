<package xmlns="urn:tributary:package:1" description="Passes over 100,000 files that an earlier run has read.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="known-files">
    <csv-source name="orders" path="${data}/known-files/*.csv" once="true">
      <column name="order_id" type="int64"/>
    </csv-source>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
</package>
