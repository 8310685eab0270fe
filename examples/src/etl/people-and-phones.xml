<package xmlns="urn:tributary:package:1"
         description="Combines the same two inputs in three ways, each to a sheet of one workbook.">
  <dataflow name="combine">
    <csv-source name="people" path="data/people-and-phones/people.csv" sorted-by="person_id">
      <column name="person_id" type="int32" required="true"/>
      <column name="name"/>
    </csv-source>

    <csv-source name="phones" path="data/people-and-phones/phones.csv">
      <column name="person_id" type="int32" required="true"/>
      <column name="phone"/>
      <column name="kind"/>
    </csv-source>
    <sort name="sorted-phones" by="person_id"/>

    <!-- All the people, and then all the phones: 4 + 5 rows. It needs no order. -->
    <union-all name="stacked" inputs="people, phones"/>
    <excel-destination path="${out}/people-and-phones.xlsx" sheet="Union all"/>

    <!-- The same 9 rows, interleaved by person_id. -->
    <merge name="interleaved" inputs="people, sorted-phones"/>
    <excel-destination path="${out}/people-and-phones.xlsx" sheet="Merge"/>

    <!-- A row for each person and phone that belong together: 4 rows. -->
    <merge-join name="paired" left="people" right="sorted-phones" on="person_id" unique="left"/>
    <excel-destination path="${out}/people-and-phones.xlsx" sheet="Merge join"/>
  </dataflow>
</package>
