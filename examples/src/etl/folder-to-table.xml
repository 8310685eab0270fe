<package xmlns="urn:tributary:package:1"
         description="Loads each CSV file of a folder once, with its name, into a table with identity and default columns.">
  <jdbc-connection name="stores" url="jdbc:h2:${out}/folder-to-table/stock"/>

  <sql name="table" connection="stores">
    CREATE TABLE IF NOT EXISTS stock_count (
      id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      item VARCHAR(40) NOT NULL,
      quantity INT NOT NULL,
      file_name VARCHAR(255) NOT NULL,
      status VARCHAR(10) DEFAULT 'new' NOT NULL,
      loaded_at TIMESTAMP DEFAULT LOCALTIMESTAMP NOT NULL)
  </sql>

  <!-- A glob needs no loop, and loads every file or none. Columns are found by name: west.csv has another order. -->
  <dataflow name="load">
    <!-- Add a file and run again: only that one is read. The known files are kept in the database, with the rows. -->
    <csv-source name="counts" path="data/folder-to-table/*.csv" once="true" file-name-column="file_name">
      <column name="item" type="string(40)" required="true"/>
      <column name="quantity" type="int32" required="true"/>
    </csv-source>
    <derive description="Drops the folders from the path">
      <column name="file_name">REGEX_EXTRACT(file_name, '[^/\\]+$')</column>
    </derive>
    <!-- The flow has no id, status or loaded_at, so the database fills them. -->
    <jdbc-destination connection="stores" table="stock_count"/>
  </dataflow>

  <dataflow name="show">
    <jdbc-source connection="stores" table="stock_count" order-by="id">
      <column name="id" type="int32"/>
      <column name="item"/>
      <column name="quantity" type="int32"/>
      <column name="file_name"/>
      <column name="status"/>
    </jdbc-source>
    <csv-destination path="${out}/stock-counts.csv"/>
  </dataflow>
</package>
