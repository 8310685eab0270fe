<test xmlns="urn:tributary:package:1" package="orders-with-customers"
      description="Read from copies of the real files, the order of 30 February is set aside.">
  <copy from="data/*.csv"/>

  <expect at="orders.error">
    error_code, error_column, error_line
    conversion, ordered,      8
  </expect>
</test>
