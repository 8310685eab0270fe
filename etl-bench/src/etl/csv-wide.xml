<package xmlns="urn:tributary:package:1" description="Copies rows of 40 columns.">
  <parameter name="data"/>
  <parameter name="out"/>
  <dataflow name="csv-wide">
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
      <column name="count_1" type="int32"/>
      <column name="count_2" type="int32"/>
      <column name="count_3" type="int32"/>
      <column name="count_4" type="int32"/>
      <column name="count_5" type="int32"/>
      <column name="count_6" type="int32"/>
      <column name="count_7" type="int32"/>
      <column name="count_8" type="int32"/>
      <column name="tier_1" type="string"/>
      <column name="tier_2" type="string"/>
      <column name="tier_3" type="string"/>
      <column name="tier_4" type="string"/>
      <column name="tier_5" type="string"/>
      <column name="tier_6" type="string"/>
      <column name="day_1" type="date"/>
      <column name="day_2" type="date"/>
      <column name="day_3" type="date"/>
      <column name="day_4" type="date"/>
      <column name="flag_1" type="boolean"/>
      <column name="flag_2" type="boolean"/>
      <column name="flag_3" type="boolean"/>
      <column name="score_1" type="float64"/>
      <column name="score_2" type="float64"/>
      <column name="seen_1" type="timestamp"/>
      <column name="seen_2" type="timestamp"/>
      <column name="token_1" type="uuid"/>
      <column name="note_1" type="string"/>
    </csv-source>
    <csv-destination path="${out}/copy.csv"/>
  </dataflow>
</package>
