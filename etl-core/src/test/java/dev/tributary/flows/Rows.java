package dev.tributary.flows;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** An output of a component, and the table that has the rows it must give. Its column {@code seq} numbers them. */
record Rows(String name, List<Field> fields, Order order) {
    String table() {
        return "\"" + name + "\"";
    }

    static String names(List<Field> fields) {
        return fields.stream().map(Field::name).collect(joining(", "));
    }

    Field find(String column) {
        return fields.stream()
                .filter(field -> field.name().equals(column))
                .findFirst()
                .orElse(null);
    }
}
