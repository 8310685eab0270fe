<package xmlns="urn:tributary:package:1" description="Reads orders from XML.">
  <parameter name="data"/>
  <parameter name="out"/>

  <dataflow name="xml-read-64m">
    <xml-source name="orders" path="${data}/orders.xml" rows="/orders/order">
      <column name="order_id" type="int64" from="@id"/>
      <column name="customer_id" type="int32" from="customer"/>
      <column name="product_id" type="int32" from="item/@product"/>
      <column name="order_date" type="date" from="date"/>
      <column name="quantity" type="int32" from="item/quantity"/>
      <column name="amount" type="decimal(12,2)" from="item/amount"/>
      <column name="status" type="string" from="@status"/>
      <column name="note" type="string" from="note"/>
    </xml-source>
    <csv-destination path="${out}/orders.csv"/>
  </dataflow>
</package>
