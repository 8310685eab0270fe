package dev.tributary.flows;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The keys of a sort, in the words of a package and of SQL. */
record Order(List<Key> keys, String collation) {
    static final Order NONE = new Order(List.of(), "binary");

    record Key(FlowField field, boolean descending) {
        String sqlDirection() {
            return descending ? " DESC NULLS LAST" : " NULLS FIRST";
        }
    }

    List<FlowField> fields() {
        return keys.stream().map(Key::field).toList();
    }

    Order first(int count) {
        return new Order(keys.subList(0, count), collation);
    }

    /** The same directions, on other columns. */
    Order on(UnaryOperator<FlowField> other) {
        return new Order(
                keys.stream()
                        .map(key -> new Key(other.apply(key.field), key.descending))
                        .toList(),
                collation);
    }

    /** What is left of it in a stream with only these columns. */
    Order within(List<FlowField> kept) {
        return first(
                (int) keys.stream().takeWhile(key -> kept.contains(key.field)).count());
    }

    boolean beginsWith(Order other) {
        return keys.size() >= other.keys.size() && first(other.keys.size()).equals(other);
    }

    String by() {
        return keys.stream()
                .map(key -> key.field.name() + (key.descending ? " desc" : ""))
                .collect(joining(", "));
    }

    String sql(String... ties) {
        return Stream.concat(
                        keys.stream().map(key -> key.field.sqlKey("", collation) + key.sqlDirection()), Stream.of(ties))
                .collect(joining(", "));
    }

    String sqlKeys() {
        return keys.stream().map(key -> key.field.sqlKey("", collation)).collect(joining(", "));
    }
}
