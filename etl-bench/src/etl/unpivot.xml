<package xmlns="urn:tributary:package:1" description="Turns twelve columns of each account into rows.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="unpivot">
    <csv-source name="accounts" path="${data}/accounts.csv">
      <column name="account_id" type="int32"/>
      <column name="month_1" type="decimal(12,2)"/>
      <column name="month_2" type="decimal(12,2)"/>
      <column name="month_3" type="decimal(12,2)"/>
      <column name="month_4" type="decimal(12,2)"/>
      <column name="month_5" type="decimal(12,2)"/>
      <column name="month_6" type="decimal(12,2)"/>
      <column name="month_7" type="decimal(12,2)"/>
      <column name="month_8" type="decimal(12,2)"/>
      <column name="month_9" type="decimal(12,2)"/>
      <column name="month_10" type="decimal(12,2)"/>
      <column name="month_11" type="decimal(12,2)"/>
      <column name="month_12" type="decimal(12,2)"/>
      <column name="tier_1" type="string"/>
    </csv-source>
    <unpivot columns="month_1, month_2, month_3, month_4, month_5, month_6, month_7, month_8, month_9, month_10, month_11, month_12"
             key="month" value="amount" nulls="drop"/>
    <csv-destination path="${out}/months.csv"/>
  </dataflow>
</package>
