<package xmlns="urn:tributary:package:1"
         description="Lists the accounts that billing must add, change and close to agree with the CRM.">
  <dataflow name="reconcile-accounts">
    <csv-source name="billing" path="data/reconcile-accounts/billing.csv" sorted-by="account_no">
      <column name="account_no" type="int32" required="true"/>
      <column name="company"/>
      <column name="city"/>
      <column name="credit_limit" type="decimal(10,2)"/>
    </csv-source>

    <csv-source path="data/reconcile-accounts/crm.csv">
      <column name="account_no" from="AccountNumber" type="int32" required="true"/>
      <column name="company" from="Name"/>
      <column name="city" from="City"/>
      <column name="credit_limit" from="CreditLimit" type="decimal(10,2)"/>
    </csv-source>
    <assert that="count(*) > 0" message="An empty export would close every account"/>
    <sort name="crm" by="account_no"/>

    <compare name="accounts" old="billing" new="crm" on="account_no" collation="ignore-case"/>
    <csv-destination input="accounts.new" path="${out}/accounts-new.csv"/>
    <csv-destination input="accounts.changed" path="${out}/accounts-changed.csv"/>
    <csv-destination input="accounts.deleted" path="${out}/accounts-deleted.csv"/>
    <discard input="accounts.same"/>

    <aggregate input="accounts.changed" group-by="changed_columns">
      <column name="accounts">count(*)</column>
      <column name="added_credit">sum(coalesce(credit_limit, 0) - coalesce(old_credit_limit, 0))</column>
    </aggregate>
    <csv-destination path="${out}/accounts-summary.csv"/>
  </dataflow>
</package>
