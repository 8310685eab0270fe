<test xmlns="urn:tributary:package:1" package="product-prices"
      description="A product without a price gives no list, and a mail that says why.">
  <parameter name="mail.host" value="mail.invalid"/>
  <parameter name="prices" value="data/product-prices/prices-incomplete.csv"/>
  <jdbc-connection name="shop" url="jdbc:h2:mem:"/>
  <copy from="data/product-prices/*.csv"/>

  <expect-failure>A product has no price</expect-failure>
  <expect-file path="${out}/price-list.csv" exists="false"/>
  <expect-mail subject="The price list failed in price-list">C-200</expect-mail>
</test>
