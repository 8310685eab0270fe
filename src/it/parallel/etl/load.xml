<!-- Three modules run this at once, and write to one file and one folder. East's data is bad. -->
<package xmlns="urn:tributary:package:1">
  <parameter name="region"/>
  <variable name="pass" type="int32" value="0"/>
  <jdbc-connection name="own" url="jdbc:h2:./target/db"/>

  <sql connection="own">create table numbers(n int)</sql>
  <copy-file from="numbers.csv" to="../target/ready/${region}"/>
  <sequence name="wait-for-the-others" retries="3000" retry-delay="100ms">
    <copy-file from="../target/ready/north" to="target/seen" if-exists="replace"/>
    <copy-file from="../target/ready/south" to="target/seen" if-exists="replace"/>
    <copy-file from="../target/ready/east" to="target/seen" if-exists="replace"/>
  </sequence>

  <while condition="@pass != 20">
    <set variable="pass">@pass + 1</set>
    <dataflow on-error="continue">
      <csv-source path="numbers.csv">
        <column name="n" type="int32"/>
      </csv-source>
      <derive name="rows">
        <column name="region">@region</column>
        <column name="pass">@pass</column>
      </derive>
      <jdbc-destination connection="own" table="numbers" columns="n"/>
      <csv-destination input="rows" path="../target/out/all.csv" mode="append"/>
    </dataflow>
    <copy-file from="numbers.csv" to="../target/archive/" if-exists="rename"/>
  </while>

  <dataflow>
    <jdbc-source connection="own">
      <query>select count(*) as loaded, coalesce(sum(n), 0) as total from numbers</query>
    </jdbc-source>
    <csv-destination path="../target/out/${region}.csv" header="false"/>
  </dataflow>
</package>
