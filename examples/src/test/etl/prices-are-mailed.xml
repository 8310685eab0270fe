<test xmlns="urn:tributary:package:1" package="product-prices">
  <parameter name="mail.host" value="mail.invalid"/>
  <jdbc-connection name="shop" url="jdbc:h2:mem:"/>
  <copy from="data/product-prices/*.csv"/>

  <expect at="priced">
    sku,   price
    B-100, 7.50
    C-200, 18.25
    L-300, 24.90
    S-400, 39
  </expect>
  <expect-mail to="ops@example.com" subject="The price list is ready"/>
</test>
