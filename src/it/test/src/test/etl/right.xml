<test package="double">
  <parameter name="factor" value="2"/>
  <given source="numbers">
    n
    3
  </given>
  <expect at="result.csv">
    n, result
    3, 6
  </expect>
</test>
