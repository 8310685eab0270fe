<package xmlns="urn:tributary:package:1" description="Turns twelve rows of each account into one.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="pivot">
    <csv-source name="balances" path="${data}/balances.csv" sorted-by="account_id">
      <column name="account_id" type="int32"/>
      <column name="month" type="string"/>
      <column name="amount" type="decimal(12,2)"/>
    </csv-source>
    <pivot group-by="account_id" key="month" value="amount">
      <column name="jan"/>
      <column name="feb"/>
      <column name="mar"/>
      <column name="apr"/>
      <column name="may"/>
      <column name="jun"/>
      <column name="jul"/>
      <column name="aug"/>
      <column name="sep"/>
      <column name="oct"/>
      <column name="nov"/>
      <column name="dec"/>
    </pivot>
    <csv-destination path="${out}/years.csv"/>
  </dataflow>
</package>
