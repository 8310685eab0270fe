<package xmlns="urn:tributary:package:1">
  <jdbc-connection name="shop" url="jdbc:sqlite:target/shop.db"/>
  <jdbc-connection name="warehouse" url="jdbc:h2:./target/warehouse" server="warehouse"/>

  <sql connection="shop">
    create table item(id integer, name text);
    insert into item values (2, 'Chain'), (1, 'Bell')
  </sql>
  <dataflow>
    <jdbc-source connection="shop" table="item"/>
    <jdbc-destination connection="warehouse" table="item" create="true"/>
  </dataflow>
</package>
