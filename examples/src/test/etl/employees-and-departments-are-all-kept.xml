<test xmlns="urn:tributary:package:1" package="employees-departments">
  <given source="employees.csv">
    employee_id, dept_no
    1,           10
    2,
  </given>
  <given source="departments">
    dept_no, department
    10,      Accounts
    20,      Workshop
  </given>

  <expect at="joined">
    employee_id, dept_no, department
    2,           NULL,    NULL
    1,           10,      Accounts
    NULL,        20,      Workshop
  </expect>
</test>
