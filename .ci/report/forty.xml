<package xmlns="urn:tributary:package:1">
  <dataflow name="regional-sales">
    <csv-source name="north" path="orders.csv" on-error="redirect">
      <column name="order_id" type="int64"/><column name="customer_id" type="int32"/>
      <column name="qty" type="int32"/><column name="price" type="decimal(10,2)"/>
    </csv-source>
    <filter name="north-orders" where="order_id % 4 == 0"/>
    <derive name="north-tagged"><column name="region">'north'</column></derive>
    <csv-source name="south" path="orders.csv" on-error="redirect">
      <column name="order_id" type="int64"/><column name="customer_id" type="int32"/>
      <column name="qty" type="int32"/><column name="price" type="decimal(10,2)"/>
    </csv-source>
    <filter name="south-orders" where="order_id % 4 == 1"/>
    <derive name="south-tagged"><column name="region">'south'</column></derive>
    <csv-source name="east" path="orders.csv" on-error="redirect">
      <column name="order_id" type="int64"/><column name="customer_id" type="int32"/>
      <column name="qty" type="int32"/><column name="price" type="decimal(10,2)"/>
    </csv-source>
    <filter name="east-orders" where="order_id % 4 == 2"/>
    <derive name="east-tagged"><column name="region">'east'</column></derive>
    <csv-source name="west" path="orders.csv" on-error="redirect">
      <column name="order_id" type="int64"/><column name="customer_id" type="int32"/>
      <column name="qty" type="int32"/><column name="price" type="decimal(10,2)"/>
    </csv-source>
    <filter name="west-orders" where="order_id % 4 == 3"/>
    <derive name="west-tagged"><column name="region">'west'</column></derive>
    <union-all name="all-errors" inputs="north.error, south.error, east.error, west.error"/>
    <csv-destination name="rejects" path="out/rejects.csv"/>
    <union-all name="all-orders" inputs="north-tagged, south-tagged, east-tagged, west-tagged"/>
    <derive name="priced"><column name="amount">qty * price</column></derive>
    <sort name="by-customer" by="customer_id"/>
    <csv-source name="customers" path="customers.csv" sorted-by="customer_id">
      <column name="customer_id" type="int32"/><column name="town"/>
    </csv-source>
    <filter name="active" where="customer_id % 50 != 0"/>
    <merge-join name="orphans" left="by-customer" right="active" on="customer_id" type="anti"/>
    <csv-destination name="unmatched" path="out/unmatched.csv"/>
    <merge-join name="with-customer" left="by-customer" right="active" on="customer_id"/>
    <select name="tidy" columns="order_id, region, town as city, amount"/>
    <aggregate name="city-totals" group-by="city"><column name="average">avg(amount)</column></aggregate>
    <lookup name="with-average" input="tidy" reference="city-totals" on="city" columns="average"/>
    <split name="by-size">
      <case name="large" when="amount > 2 * average"/>
      <case name="small" when="amount &lt; 5"/>
    </split>
    <sort name="largest-first" input="by-size.large" by="amount desc"/>
    <select name="for-review" columns="order_id, city, amount"/>
    <csv-destination name="review" path="out/review.csv"/>
    <discard name="too-small" input="by-size.small"/>
    <aggregate name="per-region" input="by-size.default" group-by="region, city">
      <column name="revenue">sum(amount)</column>
    </aggregate>
    <csv-destination name="detail" path="out/detail.csv"/>
    <aggregate name="region-totals" input="per-region" group-by="region"><column name="total">sum(revenue)</column></aggregate>
    <convert name="as-text"><column name="total" type="string" format="#,##0.00"/></convert>
    <csv-destination name="summary" path="out/summary.csv"/>
    <sort name="best-first" input="per-region" by="revenue desc"/>
    <filter name="over-target" where="revenue > 1000"/>
    <derive name="with-bonus"><column name="bonus">revenue / 100</column></derive>
    <select name="for-payroll" columns="city, bonus"/>
    <csv-destination name="bonuses" path="out/bonuses.csv"/>
  </dataflow>
</package>
