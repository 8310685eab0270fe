<test xmlns="urn:tributary:package:1" package="reconcile-accounts">
  <given source="billing">
    account_no
    1
  </given>
  <given source="crm.csv"/>

  <expect-failure>An empty export would close every account</expect-failure>
  <expect-file path="${out}/accounts-deleted.csv" exists="false"/>
</test>
