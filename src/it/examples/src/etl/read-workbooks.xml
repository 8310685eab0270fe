<package xmlns="urn:tributary:package:1" standalone="false"
         description="Copies the sheets that the examples wrote to files that verify.groovy can compare.">
  <dataflow>
    <excel-source path="${out}/people-and-phones.xlsx" sheet="Union all"/>
    <csv-destination path="${out}/people-union-all.csv"/>
    <excel-source path="${out}/people-and-phones.xlsx" sheet="Merge"/>
    <csv-destination path="${out}/people-merge.csv"/>
    <excel-source path="${out}/people-and-phones.xlsx" sheet="Merge join"/>
    <csv-destination path="${out}/people-merge-join.csv"/>
    <excel-source path="${out}/crm-contacts.xlsx" sheet="Known"/>
    <csv-destination path="${out}/crm-known.csv"/>
    <excel-source path="${out}/crm-contacts.xlsx" sheet="Unknown"/>
    <csv-destination path="${out}/crm-unknown.csv"/>
  </dataflow>
</package>
