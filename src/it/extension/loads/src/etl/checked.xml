<package xmlns="urn:tributary:package:1">
  <jdbc-connection name="db" url="jdbc:hsqldb:mem:articles"/>

  <dataflow name="store">
    <csv-source path="articles.csv">
      <column name="Id" type="int32"/>
      <column name="Tags"/>
    </csv-source>
    <derive>
      <column name="Check">CHECK_DIGIT(Id * 5)</column>
    </derive>
    <jdbc-destination connection="db" table="articles" create="true"/>
  </dataflow>

  <dataflow name="read-back">
    <jdbc-source connection="db" table="articles" order-by="Id"/>
    <csv-destination path="target/checked.csv"/>
  </dataflow>
</package>
