<package xmlns="urn:tributary:package:1"
         description="A full join of employees and departments, which keeps those of either that have no match.">
  <dataflow name="join">
    <csv-source path="data/employees-departments/employees.csv">
      <column name="employee_id" type="int32" required="true"/>
      <column name="name"/>
      <column name="dept_no" type="int32"/>
    </csv-source>
    <sort name="employees" by="dept_no"/>

    <csv-source name="departments" path="data/employees-departments/departments.csv" sorted-by="dept_no">
      <column name="dept_no" type="int32" required="true"/>
      <column name="department"/>
    </csv-source>

    <!-- Try type="inner", "left", "right" or "anti". -->
    <merge-join name="joined" left="employees" right="departments" type="full" on="dept_no" unique="right"/>
    <csv-destination path="${out}/employees-departments.csv"/>
  </dataflow>
</package>
