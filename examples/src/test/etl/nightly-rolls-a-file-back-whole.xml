<test xmlns="urn:tributary:package:1" package="nightly"
      description="The log table is broken, which is no fault of the file's. Its orders are rolled back, and it stays.">
  <parameter name="folder" value="night"/>
  <parameter name="settle" value="0s"/>
  <parameter name="mail.host" value="mail.invalid"/>
  <jdbc-connection name="orders" url="jdbc:h2:mem:"/>
  <file path="night/drop/a.csv">
    order_id,company,amount
    1,Alder Cycles,10
  </file>
  <before>
    <sql connection="orders">CREATE TABLE loaded_file (file_name VARCHAR(255))</sql>
  </before>

  <expect-failure>Column count</expect-failure>
  <expect-table connection="orders" table="orders"/>
  <expect-file path="night/drop/a.csv"/>
  <expect-mail subject="Nightly load: stopped"/>
</test>
