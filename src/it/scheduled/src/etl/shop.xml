<package xmlns="urn:tributary:package:1" standalone="false">
  <jdbc-connection name="shop" url="jdbc:h2:./shop" user="me" password="open,sesame"/>
  <sql connection="shop">CREATE TABLE orders (id INT PRIMARY KEY); INSERT INTO orders VALUES (1), (2)</sql>
</package>
