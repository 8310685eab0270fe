<test xmlns="urn:tributary:package:1" package="customers-territories"
      description="A customer with no territory, or an unknown one, is kept.">
  <jdbc-connection name="sales" url="jdbc:h2:mem:"/>
  <jdbc-connection name="geography" url="jdbc:h2:mem:"/>
  <given source="territories.csv">
    territory_id, territory, region
    2,            Iberia,    Europe
    1,            Nordics,   Europe
  </given>
  <given source="customers">
    customer_id, company,      territory_id
    3,           Cedar Parts,
    1,           Alder Cycles, 2
    2,           Birch Tools,  99
  </given>

  <expect-table connection="sales" table="customer_territory">
    customer_id, territory_id, territory
    1,           2,            Iberia
    2,           99,           NULL
    3,           NULL,         NULL
  </expect-table>
</test>
