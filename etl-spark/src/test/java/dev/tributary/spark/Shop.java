package dev.tributary.spark;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Orders and their customers, with what is hard for splits and shuffles: line ends in quotes, NULL keys, a hot key, bad rows. */
final class Shop {
    static final String ORDERS = """
            <csv-source name="orders" path="orders.csv" on-error="redirect">
              <column name="id" type="int64"/><column name="customer" type="int32"/>
              <column name="amount" type="decimal(8,2)"/><column name="note"/>
            </csv-source>
            <csv-destination input="orders.error" path="out/rejected.csv"/>
            """;

    static final String CUSTOMERS = """
            <csv-source name="customers" path="customers.csv">
              <column name="customer" type="int64"/><column name="name"/><column name="city"/>
            </csv-source>
            """;

    private static final List<String> NOTES =
            List.of("", "gift", "\"two\nlines\"", "5\" nail", "\"\n9,9,9,\"\"no row\"\"\n\"");
    private static final List<String> CITIES = List.of("Oslo", "oslo", "Ålesund", "Zürich", "");

    private Shop() {}

    static void write(Path folder, int orders) {
        Random random = new Random(orders);
        int customers = orders / 3;
        StringBuilder text = new StringBuilder("id,customer,amount,note\n");
        for (int id = 1; id <= orders; id++) {
            int kind = random.nextInt(20);
            text.append(id)
                    .append(',')
                    .append(kind == 0 ? "" : String.valueOf(kind < 4 ? 7 : random.nextInt(customers + customers / 5)))
                    .append(',')
                    .append(random.nextInt(30) == 0 ? "n/a" : random.nextInt(50) + ".25")
                    .append(',')
                    .append(NOTES.get(random.nextInt(NOTES.size())))
                    .append('\n');
        }
        SparkRun.write(folder, "orders.csv", text.toString());
        StringBuilder people = new StringBuilder("customer,name,city\n");
        for (int customer = customers; customer > 0; customer--) {
            people.append(
                    customer + ",Customer number " + customer + "," + CITIES.get(random.nextInt(CITIES.size())) + "\n");
        }
        SparkRun.write(folder, "customers.csv", people.toString());
    }
}
