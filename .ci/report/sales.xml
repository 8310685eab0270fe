<package xmlns="urn:tributary:package:1">
  <parameter name="customers" default="customers.csv"/>
  <dataflow name="revenue-by-city">
    <csv-source name="orders" path="orders.csv" on-error="redirect">
      <column name="order_id" type="int64" required="true"/>
      <column name="customer_id" type="int32"/>
      <column name="quantity" from="qty" type="int32"/>
      <column name="price" type="decimal(10,2)"/>
    </csv-source>
    <sort name="by-customer" by="customer_id"/>
    <csv-source name="customers" path="${customers}" sorted-by="customer_id">
      <column name="customer_id" type="int32" required="true"/>
      <column name="town" type="string(40)"/>
    </csv-source>
    <merge-join name="with-customer" left="by-customer" right="customers" on="customer_id" unique="right"
                columns="order_id, quantity, price, town as city"/>
    <aggregate name="per-city" group-by="city">
      <column name="orders">count(*)</column>
      <column name="revenue">sum(quantity * price)</column>
    </aggregate>
    <csv-destination name="revenue" path="out/revenue.csv"/>
    <csv-destination name="rejects" input="orders.error" path="out/rejects.csv"/>
  </dataflow>
  <parallel name="publish">
    <copy-file name="to-finance" from="out/revenue.csv" to="out/finance/" if-exists="rename"/>
    <copy-file name="to-archive" from="out/revenue.csv" to="out/archive/" if-exists="rename"/>
    <copy-file name="tidy" after="to-finance, to-archive" when="@customers == 'none'" from="out/rejects.csv" to="out/archive/"/>
  </parallel>
  <on-failure>
    <copy-file name="keep-input" from="${customers}" to="out/failed/" if-exists="rename"/>
  </on-failure>
</package>
