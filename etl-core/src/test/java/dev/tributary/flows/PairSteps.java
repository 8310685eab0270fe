package dev.tributary.flows;

import static java.util.stream.Collectors.joining;

import dev.tributary.flows.Domain.Kind;
import dev.tributary.testing.Dice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds components that have several inputs, with the SQL that means the same. One that its inputs do not suit is left out. */
final class PairSteps {
    private final Flow flow;
    private final Dice dice;
    private final SingleSteps single;
    private final int mostPairs;

    /** The keys of two streams, which SQL knows as l and r. */
    private record Keys(Order left, Order right) {
        String each(IntFunction<String> part, String between) {
            return IntStream.range(0, left.keys().size()).mapToObj(part).collect(joining(between));
        }

        String on() {
            return each(
                    key -> left.fields().get(key).name() + " = "
                            + right.fields().get(key).name(),
                    ", ");
        }

        String match(boolean nullsEqual) {
            return each(key -> "l.k" + key + (nullsEqual ? " IS NOT DISTINCT FROM " : " = ") + "r.k" + key, " AND ");
        }

        /** Whether it is a key with one name on both sides. */
        boolean share(String name) {
            return List.of(on().split(", ")).contains(name + " = " + name);
        }
    }

    /** A column of a join, with its words in the package and in SQL. */
    private record Pick(FlowField field, String ours, String sql) {}

    PairSteps(Flow flow, SingleSteps single, int mostPairs) {
        this.flow = flow;
        this.single = single;
        this.mostPairs = mostPairs;
        dice = flow.dice;
    }

    private Keys anyKeys(FlowRows left, FlowRows right) {
        Map<FlowField, FlowField> partners = new LinkedHashMap<>();
        for (FlowField field : left.fields()) {
            right.fields().stream()
                    .filter(other -> field.meets(other) && !partners.containsValue(other))
                    .findFirst()
                    .ifPresent(other -> partners.put(field, other));
        }
        if (partners.isEmpty()) {
            return null;
        }
        Order order = flow.likelyOrder(left, List.copyOf(partners.keySet()));
        return new Keys(order, order.on(partners::get));
    }

    void join(FlowRows first, FlowRows second) {
        Keys keys = anyKeys(first, second);
        if (keys == null) {
            return;
        }
        FlowRows left = single.inOrder(first, keys.left);
        FlowRows right = single.inOrder(second, keys.right);
        String l = flow.oracle.keyed(left, keys.left) + " l";
        String r = flow.oracle.keyed(right, keys.right) + " r";
        boolean nullsEqual = dice.oneIn(4);
        String match = keys.match(nullsEqual);
        long pairs = flow.oracle.number(
                "SELECT COALESCE(SUM(n * (SELECT COUNT(*) FROM %s WHERE %s)), 0) FROM (SELECT COUNT(*) n, %s FROM %s GROUP BY %3$s) l"
                        .formatted(r, match, keys.each(key -> "k" + key, ", "), l));
        boolean givesPairs = pairs <= mostPairs && !dice.oneIn(6);
        String type =
                givesPairs ? dice.pick("inner", "inner", "left", "left", "right", "full") : dice.pick("semi", "anti");
        boolean keepsRight = type.equals("right") || type.equals("full");

        List<Pick> picks = givesPairs
                ? columnsOfBoth(left, right, keys, keepsRight)
                : left.fields().stream()
                        .map(field -> new Pick(field, field.name(), "l." + field.name()))
                        .toList();
        boolean all = picks.stream().noneMatch(pick -> pick.ours.contains(" as ")) && dice.oneIn(2);
        List<Pick> kept = all || (picks.size() < 14 && dice.oneIn(2)) ? picks : dice.some(picks, 8);
        String name = flow.newName("join");
        flow.add(
                "<merge-join name='%s' left='%s' right='%s' type='%s' on='%s' nulls-equal='%s' columns='%s'/>",
                name,
                left,
                right,
                type,
                keys.on(),
                nullsEqual,
                all ? "*" : kept.stream().map(Pick::ours).collect(joining(", ")));

        String select =
                "SELECT l.seq ls, r.seq rs, " + kept.stream().map(Pick::sql).collect(joining(", "))
                        + keys.each(key -> ", COALESCE(l.k%s, r.k%1$s) o%1$s".formatted(key), "");
        String fromLeft = select + " FROM " + l + " LEFT JOIN " + r + " ON ";
        String fromRight = select + " FROM " + r + " LEFT JOIN " + l + " ON " + match;
        String query = switch (type) {
            case "inner" -> fromLeft + match + " WHERE r.seq IS NOT NULL";
            case "left" -> fromLeft + match;
            case "right" -> fromRight;
            case "full" -> fromLeft + match + " UNION ALL " + fromRight + " WHERE l.seq IS NULL";
            default ->
                fromLeft + "r.seq = -1 WHERE " + (type.equals("anti") ? "NOT " : "") + "EXISTS (SELECT 1 FROM " + r
                        + " WHERE " + match + ")";
        };
        flow.give(
                name,
                kept.stream().map(Pick::field).toList(),
                keepsRight ? Order.NONE : left.order(),
                query,
                keys.each(key -> "o" + key + keys.left.keys().get(key).sqlDirection(), ", ") + ", ls NULLS LAST, rs");
    }

    private List<Pick> columnsOfBoth(FlowRows left, FlowRows right, Keys keys, boolean keepsRight) {
        List<Pick> picks = new ArrayList<>();
        for (FlowField field : left.fields()) {
            String name = field.name();
            picks.add(
                    keys.share(name)
                            ? new Pick(
                                    keepsRight ? field.widenedTo(right.find(name)) : field,
                                    name,
                                    "COALESCE(l.%s, r.%1$s) %1$s".formatted(name))
                            : new Pick(field, "left." + name, "l." + name));
        }
        for (FlowField field : right.fields()) {
            String name = field.name();
            if (left.find(name) == null) {
                picks.add(new Pick(field, name, "r." + name));
            } else if (!keys.share(name)) {
                String other = flow.newName("j");
                picks.add(new Pick(field.named(other), "right." + name + " as " + other, "r." + name + " " + other));
            }
        }
        return picks;
    }

    void lookup(FlowRows input, FlowRows reference) {
        Keys keys = anyKeys(input, reference);
        if (keys == null) {
            return;
        }
        String name = flow.newName("lookup");
        List<FlowField> taken = dice.some(reference.fields(), 3);
        List<FlowField> added =
                taken.stream().map(field -> field.named(flow.newName("a"))).toList();
        String renames = IntStream.range(0, taken.size())
                .mapToObj(column -> "r." + taken.get(column).name() + " as "
                        + added.get(column).name())
                .collect(joining(", "));
        boolean takesFirst = dice.nextBoolean();
        boolean redirects = dice.nextBoolean();
        boolean nullsEqual = dice.oneIn(4);
        flow.add(
                "<lookup name='%s' input='%s' reference='%s' on='%s' collation='%s' columns='%s' duplicates='%s' no-match='%s' nulls-equal='%s'/>",
                name,
                input,
                reference,
                keys.on(),
                keys.left.collation(),
                renames.replace("r.", ""),
                takesFirst ? "first" : "last",
                redirects ? "redirect" : "ignore",
                nullsEqual);
        FlowRows chosen = new FlowRows(name + " reference", reference.fields(), Order.NONE);
        flow.oracle.define(
                chosen,
                "SELECT * FROM %s QUALIFY ROW_NUMBER() OVER (PARTITION BY %s ORDER BY seq %s) = 1"
                        .formatted(reference.table(), keys.right.sqlKeys(), takesFirst ? "ASC" : "DESC"),
                "seq");
        String query = "SELECT l.*, %s FROM %s l LEFT JOIN %s r ON %s"
                .formatted(
                        renames,
                        flow.oracle.keyed(input, keys.left),
                        flow.oracle.keyed(chosen, keys.right),
                        keys.match(nullsEqual));
        flow.give(
                name,
                Stream.concat(input.fields().stream(), added.stream()).toList(),
                input.order(),
                query + (redirects ? " WHERE r.seq IS NOT NULL" : ""),
                "seq");
        if (redirects) {
            flow.give(name + ".no-match", input.fields(), input.order(), query + " WHERE r.seq IS NULL", "seq");
        }
    }

    void compare(FlowRows first, FlowRows second) {
        Keys keys = anyKeys(first, second);
        Keys compared = anyKeys(first, second);
        if (keys == null || second.find("changed_columns") != null) {
            return;
        }
        FlowRows before = single.sort(first, keys.left, true, first.fields());
        FlowRows after = single.sort(second, keys.right, true, second.fields());
        String name = flow.newName("compare");
        String collation = compared.left.collation();
        flow.add(
                "<compare name='%s' old='%s' new='%s' on='%s' columns='%s' collation='%s' old-prefix='%1$s_'/>",
                name, before, after, keys.on(), compared.on(), collation);

        String changes = "CONCAT_WS(', ', NULL, "
                + compared.each(
                        column -> "CASE WHEN %s IS DISTINCT FROM %s THEN '%s' END"
                                .formatted(
                                        compared.left.fields().get(column).sqlKey("l.", collation),
                                        compared.right.fields().get(column).sqlKey("r.", collation),
                                        compared.right.fields().get(column).name()),
                        ", ")
                + ")";
        List<FlowField> changed = new ArrayList<>(after.fields());
        changed.add(FlowField.computed("changed_columns", Kind.TEXT, 0, 0));
        StringBuilder select = new StringBuilder("SELECT r.*, " + changes + " changed_columns");
        for (FlowField field : before.fields()) {
            if (!keys.left.fields().contains(field)) {
                changed.add(field.named(name + "_" + field.name()));
                select.append(", l.%s %s_%1$s".formatted(field.name(), name));
            }
        }
        String l = flow.oracle.keyed(before, keys.left) + " l";
        String r = flow.oracle.keyed(after, keys.right) + " r";
        String fromNew = " FROM " + r + " LEFT JOIN " + l + " ON " + keys.match(true) + " WHERE l.seq IS ";
        flow.give(name + ".new", after.fields(), after.order(), "SELECT r.*" + fromNew + "NULL", "seq");
        flow.give(
                name + ".same",
                after.fields(),
                after.order(),
                "SELECT r.*" + fromNew + "NOT NULL AND " + changes + " = ''",
                "seq");
        flow.give(
                name + ".deleted",
                before.fields(),
                before.order(),
                "SELECT l.* FROM " + l + " LEFT JOIN " + r + " ON " + keys.match(true) + " WHERE r.seq IS NULL",
                "seq");
        flow.give(
                name + ".changed",
                changed,
                after.order(),
                select + fromNew + "NOT NULL AND " + changes + " <> ''",
                "seq");
    }

    void merge(List<FlowRows> inputs) {
        List<FlowField> common = inputs.get(0).fields().stream()
                .filter(field -> inputs.stream().allMatch(input -> input.find(field.name()) != null))
                .toList();
        if (!common.isEmpty()) {
            Order order = flow.likelyOrder(inputs.get(0), common);
            unite(
                    "merge",
                    inputs.stream()
                            .map(input -> single.inOrder(input, order.on(key -> input.find(key.name()))))
                            .toList(),
                    order);
        }
    }

    void unionAll(List<FlowRows> inputs) {
        unite("union-all", inputs, Order.NONE);
    }

    private void unite(String element, List<FlowRows> inputs, Order order) {
        Map<String, FlowField> united = new LinkedHashMap<>();
        inputs.forEach(
                input -> input.fields().forEach(field -> united.merge(field.name(), field, FlowField::widenedTo)));
        String name = flow.newName("united");
        flow.add(
                "<" + element + " name='" + name + "'" + (order.keys().isEmpty() ? "" : " by='" + order.by() + "'")
                        + inputs.stream().map(input -> "%s").collect(joining(", ", " inputs='", "'/>")),
                inputs.toArray());
        String query = IntStream.range(0, inputs.size())
                .mapToObj(index -> united.values().stream()
                        .map(field -> "CAST(" + (inputs.get(index).find(field.name()) == null ? "NULL" : field.name())
                                + " AS " + field.sqlType() + ") " + field.name())
                        .collect(joining(
                                ", ",
                                "SELECT " + index + " part, seq, ",
                                " FROM " + inputs.get(index).table())))
                .collect(joining(" UNION ALL "));
        flow.give(
                name,
                List.copyOf(united.values()),
                order.on(key -> united.get(key.name())),
                query,
                order.sql("part", "seq"));
    }
}
