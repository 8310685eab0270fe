<package xmlns="urn:tributary:package:1" description="Copies orders, with their primary key, to another database.">
  <parameter name="data"/>
  <parameter name="out"/>
  <jdbc-connection name="shop" url="jdbc:postgresql://127.0.0.1:${env.PGPORT}/postgres" user="bench"
                   password="${env.PGPASSWORD}"/>
  <jdbc-connection name="warehouse" url="jdbc:postgresql://127.0.0.1:${env.PGPORT}/warehouse" user="bench"
                   password="${env.PGPASSWORD}"/>

  <replicate name="postgres-replicate" from="shop" to="warehouse" tables="orders"/>
</package>
