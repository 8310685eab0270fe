<test xmlns="urn:tributary:package:1" package="reconcile-accounts"
      description="A new spelling is no change, but a new limit is.">
  <given source="billing">
    account_no, company,       city,  credit_limit
    1,          Alder Tools,   Leeds, 5000
    2,          Cedar Freight, York,  1000
    3,          Damson Foods,  Bath,  3000
  </given>
  <given source="crm.csv">
    account_no, company,       city,   credit_limit
    4,          Elm Dental,    Exeter, 2000
    2,          Cedar Freight, York,   1500
    1,          ALDER TOOLS,   Leeds,  5000
  </given>

  <expect at="accounts.new">
    account_no
    4
  </expect>
  <expect at="accounts.deleted">
    account_no
    3
  </expect>
  <expect-file path="${out}/accounts-summary.csv">
    changed_columns,accounts,added_credit
    credit_limit,1,500.00
  </expect-file>
</test>
