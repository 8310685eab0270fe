package dev.tributary.bench.data;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Customers, with ids from 1 and a unique email address each. */
final class Customers implements Table {
    static final int STANDARD_ROWS = 1_000_000;
    private static final List<String> CITIES = List.of(
            "Amsterdam",
            "Auckland",
            "Berlin",
            "Buenos Aires",
            "Cairo",
            "Chicago",
            "Dublin",
            "Lagos",
            "Lisbon",
            "London",
            "Madrid",
            "Melbourne",
            "Mumbai",
            "Nairobi",
            "New York",
            "Osaka",
            "Oslo",
            "Paris",
            "Toronto");

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("customer_id", "int32"),
                new Column("email", "string"),
                new Column("name", "string"),
                new Column("city", "string"),
                new Column("signup_date", "date"));
    }

    @Override
    public int rowCount(Scale scale) {
        return scale.of(STANDARD_ROWS);
    }

    @Override
    public List<@Nullable String> row(int number, Scale scale) {
        Dice dice = new Dice("customers", number);
        Person person = new Person(number + 1);
        return Arrays.asList(
                Integer.toString(person.id()), person.email(), person.name(), dice.pick(CITIES), dice.date());
    }
}
