<!-- A join by way of a workbook and a table, so that the libraries behind those must have arrived too. -->
<package xmlns="urn:tributary:package:1">
  <jdbc-connection name="hr" url="jdbc:h2:./target/hr"/>

  <dataflow name="prepare">
    <csv-source path="data/employees.csv"/>
    <excel-destination path="target/employees.xlsx"/>
    <csv-source path="data/departments.csv"/>
    <jdbc-destination connection="hr" table="departments" create="true" mode="replace"/>
  </dataflow>

  <dataflow name="join">
    <excel-source path="target/employees.xlsx">
      <column name="Name"/>
      <column name="Dept" type="int32"/>
    </excel-source>
    <sort name="employees" by="Dept"/>
    <jdbc-source name="departments" connection="hr" table="departments" order-by="Dept">
      <column name="Dept" type="int32"/>
      <column name="City"/>
    </jdbc-source>
    <merge-join left="employees" right="departments" type="left" on="Dept"/>
    <csv-destination path="target/staff.csv"/>
  </dataflow>
</package>
