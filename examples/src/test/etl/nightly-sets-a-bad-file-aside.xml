<test xmlns="urn:tributary:package:1" package="nightly"
      description="None of a bad file is loaded, and the next file still is.">
  <parameter name="folder" value="night"/>
  <parameter name="settle" value="0s"/>
  <parameter name="mail.host" value="mail.invalid"/>
  <jdbc-connection name="orders" url="jdbc:h2:mem:"/>
  <file path="night/drop/a.csv">
    order_id,company,amount
    1,Alder Cycles,10
    3,Cedar Parts,ten
  </file>
  <file path="night/drop/b.csv">
    order_id,company,amount
    2,Birch Tools,20
  </file>

  <expect-table connection="orders" table="orders">
    order_id
    2
  </expect-table>
  <expect-file path="night/failed/a.csv"/>
  <expect-file path="night/archive/b.csv"/>
  <expect-file path="night/drop/*" exists="false"/>
  <expect-mail subject="Nightly load: 1 loaded, 1 set aside">Set aside a.csv</expect-mail>
</test>
