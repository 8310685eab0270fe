package dev.tributary.flows;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** An output of a component, and the table that has the rows it must give. Its column {@code seq} numbers them. */
record FlowRows(String name, List<FlowField> fields, Order order) {
    String table() {
        return "\"" + name + "\"";
    }

    static String names(List<FlowField> fields) {
        return fields.stream().map(FlowField::name).collect(joining(", "));
    }

    FlowField find(String column) {
        return fields.stream()
                .filter(field -> field.name().equals(column))
                .findFirst()
                .orElse(null);
    }
}
