<test xmlns="urn:tributary:package:1" package="warehouse"
      description="A sale belongs to the city that its customer was in on the day.">
  <jdbc-connection name="warehouse" url="jdbc:h2:mem:"/>

  <given source="customers">
    customer_id, company,     city,  changed
    C1,          Alder Tools, Leeds, 2024-01-01
    C1,          Alder Tools, York,  2024-02-01
  </given>
  <given source="products">
    sku, product, price
    P1,  Hammer,  12.50
  </given>
  <given source="sales">
    sale_id, sold,       customer_id, sku, quantity
    1,       2024-01-31, C1,          P1,  2
    2,       2024-02-01, C1,          P1,  1
    3,       2024-02-02, C1,          P9,  1
  </given>

  <expect-table connection="warehouse"
                query="SELECT sale_id, city, amount FROM fact_sales f JOIN dim_customer c ON c.customer_key = f.customer_key">
    sale_id, city,  amount
    1,       Leeds, 25
    2,       York,  12.50
  </expect-table>
  <expect at="warehouse-rejects.csv">
    sale_id, error_code
    3,       no-match
  </expect>
</test>
