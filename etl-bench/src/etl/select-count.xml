<package xmlns="urn:tributary:package:1" description="Counts orders, discards them, and writes some of their columns under other names.">
  <parameter name="data"/>
  <parameter name="out"/>
  <variable name="rows" type="int64" value="0"/>
  <dataflow name="select-count">
    <csv-source name="orders" path="${data}/orders.csv">
      <column name="order_id" type="int64"/>
      <column name="order_date" type="date"/>
      <column name="amount" type="decimal(12,2)"/>
      <column name="note" type="string"/>
    </csv-source>
    <row-count variable="rows"/>
    <discard/>
    <select input="orders" columns="note as remark, order_id as id, amount, order_date"/>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
  <create-folder path="${out}/counted-${rows}"/>
</package>
