<test xmlns="urn:tributary:package:1" package="crm-contacts">
  <given source="excel-source">
    Email
    Sales@Alder.example
    hello@dogwood.example
  </given>
  <given source="odata-source">
    Email,               Contact
    ,                    Sample D
    sales@alder.example, Sample A
  </given>

  <expect at="known">
    Email,               Contact
    Sales@Alder.example, Sample A
  </expect>
  <expect at="unknown">
    Email
    hello@dogwood.example
  </expect>
</test>
