<test xmlns="urn:tributary:package:1" package="folder-to-table">
  <jdbc-connection name="stores" url="jdbc:h2:mem:"/>
  <file path="data/folder-to-table/b.csv">
    Quantity;Item
    2;Chain
  </file>
  <file path="data/folder-to-table/a.csv">
    item,quantity
    Bell,1
  </file>

  <expect-table connection="stores" table="stock_count">
    id, item,  quantity, file_name, status
    1,  Bell,  1,        a.csv,     new
    2,  Chain, 2,        b.csv,     new
  </expect-table>
</test>
