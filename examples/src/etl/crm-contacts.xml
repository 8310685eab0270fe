<package xmlns="urn:tributary:package:1" standalone="false"
         description="Joins the email addresses in a workbook to contacts in Dynamics 365, into another workbook.">
  <parameter name="crm.url" description="Such as https://ORGANISATION.crm.dynamics.com/api/data/v9.2"/>
  <parameter name="crm.token-url" description="Such as https://login.microsoftonline.com/TENANT/oauth2/v2.0/token"/>
  <parameter name="crm.client"/>
  <parameter name="crm.secret" secret="true"/>
  <odata-connection name="crm" url="${crm.url}" token-url="${crm.token-url}"
                    client-id="${crm.client}" client-secret="${crm.secret}"/>

  <dataflow name="join">
    <excel-source path="${out}/crm-contacts/signups.xlsx">
      <column name="Email" required="true" trim="true"/>
      <column name="Signed Up" type="date"/>
    </excel-source>
    <!-- People type an address in any letter case. The sorts' collation is also the join's. -->
    <sort name="signups" by="Email" collation="ignore-case"/>

    <odata-source connection="crm" entity-set="contacts" filter="statecode eq 0">
      <column name="Email" from="emailaddress1" trim="true"/>
      <column name="Contact" from="fullname"/>
      <column name="Company" from="_parentcustomerid_value@label"/>
    </odata-source>
    <sort name="contacts" by="Email, Contact" collation="ignore-case"/>

    <merge-join name="known" left="signups" right="contacts" on="Email"/>
    <excel-destination path="${out}/crm-contacts.xlsx" sheet="Known"/>

    <merge-join name="unknown" left="signups" right="contacts" on="Email" type="anti"/>
    <excel-destination path="${out}/crm-contacts.xlsx" sheet="Unknown"/>
  </dataflow>
</package>
