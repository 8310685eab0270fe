<package xmlns="urn:tributary:package:1"
         description="Looks up each supplier's country in a table. Matches go to one table, and the rest to another.">
  <jdbc-connection name="buying" url="jdbc:h2:${out}/country-lookup/buying"/>

  <dataflow name="sample-data">
    <csv-source path="data/country-lookup/countries.csv">
      <column name="code" type="string(2)"/>
      <column name="country" type="string(40)"/>
    </csv-source>
    <jdbc-destination connection="buying" table="country" create="true" mode="replace"/>
  </dataflow>

  <dataflow name="look-up">
    <csv-source name="suppliers" path="data/country-lookup/suppliers.csv">
      <column name="supplier_id" type="int32" required="true"/>
      <column name="supplier" type="string(60)"/>
      <column name="country" type="string(40)"/>
    </csv-source>
    <lookup name="find" connection="buying" table="country" on="country" collation="ignore-case" no-match="redirect">
      <column name="country" type="string(40)"/>
      <column name="code" type="string(2)"/>
    </lookup>
    <jdbc-destination name="matched" connection="buying" table="supplier" columns="supplier_id, supplier, code"
                      create="true" mode="replace"/>
    <!-- Having no unmatched rows is good news, so this table may be left empty. -->
    <jdbc-destination name="unmatched" input="find.no-match" connection="buying" table="supplier_unmatched"
                      create="true" mode="replace" allow-empty="true"/>
  </dataflow>

  <dataflow name="show">
    <jdbc-source connection="buying" table="supplier" order-by="supplier_id">
      <column name="supplier_id" type="int32"/>
      <column name="supplier"/>
      <column name="code"/>
    </jdbc-source>
    <csv-destination path="${out}/suppliers-matched.csv"/>

    <jdbc-source connection="buying" table="supplier_unmatched" order-by="supplier_id">
      <column name="supplier_id" type="int32"/>
      <column name="supplier"/>
      <column name="country"/>
    </jdbc-source>
    <csv-destination path="${out}/suppliers-unmatched.csv"/>
  </dataflow>
</package>
