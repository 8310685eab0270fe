<test xmlns="urn:tributary:package:1" package="country-lookup"
      description="When every supplier matches, the last run's unmatched rows go.">
  <jdbc-connection name="buying" url="jdbc:h2:mem:"/>
  <copy from="data/country-lookup/countries.csv"/>
  <before>
    <sql connection="buying">
      CREATE TABLE supplier_unmatched (supplier_id INT, supplier VARCHAR(60), country VARCHAR(40));
      INSERT INTO supplier_unmatched VALUES (1, 'Cedar Parts', 'Nippon')
    </sql>
  </before>
  <given source="suppliers">
    supplier_id, supplier,    country
    1,           Cedar Parts, JAPAN
  </given>

  <expect-table connection="buying" table="supplier">
    supplier_id, code
    1,           JP
  </expect-table>
  <expect-table connection="buying" table="supplier_unmatched"/>
</test>
