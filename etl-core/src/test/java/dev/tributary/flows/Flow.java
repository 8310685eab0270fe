package dev.tributary.flows;

import dev.tributary.testing.Dice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A data flow as it grows: its XML, its outputs, and the rows that each must give. */
final class Flow {
    final Dice dice;
    final Oracle oracle;
    private final StringBuilder xml = new StringBuilder();
    private final List<FlowRows> outputs = new ArrayList<>();
    private final Set<FlowRows> read = new HashSet<>();
    private int names;

    Flow(Dice dice, Oracle oracle) {
        this.dice = dice;
        this.oracle = oracle;
    }

    String newName(String stem) {
        return stem + names++;
    }

    /** Adds XML. Rows among the values are written by name, and count as read. */
    @SuppressWarnings("AnnotateFormatMethod")
    void add(String template, Object... values) {
        for (int index = 0; index < values.length; index++) {
            if (values[index] instanceof FlowRows input) {
                read.add(input);
                values[index] = input.name();
            }
        }
        xml.append(template.formatted(values)).append('\n');
    }

    FlowRows give(String name, List<FlowField> fields, Order order, String query, String orderBy) {
        FlowRows rows = new FlowRows(name, List.copyOf(fields), order.within(fields));
        oracle.define(rows, query, orderBy);
        outputs.add(rows);
        return rows;
    }

    /** Mostly one that nothing reads yet, which makes long chains. Any other makes the stream fan out. */
    FlowRows anyOutput() {
        return dice.pick(dice.oneIn(4) ? outputs : unread());
    }

    /** Now and then it is one that is read already, perhaps by {@code first}, so that streams rejoin. */
    FlowRows outputBeside(FlowRows first) {
        List<FlowRows> others =
                unread().stream().filter(rows -> !rows.equals(first)).toList();
        return dice.pick(others.isEmpty() || dice.oneIn(3) ? outputs : others);
    }

    List<FlowRows> unread() {
        return outputs.stream().filter(rows -> !read.contains(rows)).toList();
    }

    String anyCollation() {
        return dice.pick("binary", "binary", "binary", "ignore-case", "ignore-case", "sv", "de-u-ks-level1");
    }

    Order anyOrder(List<FlowField> fields) {
        return new Order(
                dice.some(fields, dice.oneIn(2) ? 1 : 3).stream()
                        .map(field -> new Order.Key(field, dice.oneIn(4)))
                        .toList(),
                anyCollation());
    }

    /** Often the start of the order that the rows have, so that a component can rely on it. */
    Order likelyOrder(FlowRows rows, List<FlowField> among) {
        Order own = rows.order().within(among);
        return own.keys().isEmpty() || dice.oneIn(4)
                ? anyOrder(among)
                : own.first(1 + dice.nextInt(own.keys().size()));
    }

    String xml() {
        return xml.toString();
    }
}
