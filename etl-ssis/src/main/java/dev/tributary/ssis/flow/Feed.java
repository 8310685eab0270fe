package dev.tributary.ssis.flow;

import dev.tributary.spec.UniqueNames;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An output of a converted component. SSIS knows a column by its lineage id, and lets two have one name.
 *
 * @param reference how an {@code input} names it
 * @param columns the name of the column that has each lineage id
 * @param names every column, including those that SSIS does not have or no longer sees
 */
record Feed(String reference, Map<String, String> columns, List<String> names) {
    static Feed empty() {
        return new Feed("", Map.of(), List.of());
    }

    Feed at(String other) {
        return new Feed(other, columns, names);
    }

    Feed with(String lineage, String name) {
        Map<String, String> more = new LinkedHashMap<>(columns);
        more.put(lineage, name);
        return new Feed(reference, more, holding(name).names);
    }

    Feed holding(String name) {
        return names.contains(name)
                ? this
                : new Feed(
                        reference,
                        columns,
                        Stream.concat(names.stream(), Stream.of(name)).toList());
    }

    /** With one of SSIS's output columns, under a name that is free. */
    Feed plus(Dts column) {
        return with(column.lineage(), free(column.name()));
    }

    String free(String wanted) {
        return new UniqueNames(names)
                .claim(wanted.isBlank() ? "column" : wanted.strip().replace("${", "$_{"));
    }

    String nameOf(String lineage) {
        String name = columns.get(lineage);
        if (name == null) {
            throw new Unconvertible("It needs the column " + lineage.replaceFirst("(?s).*\\.Columns(\\[.*)", "$1")
                    + ", which its input does not have here. Give it that column, or leave it out.");
        }
        return name;
    }

    String nameOf(Dts column) {
        return nameOf(column.lineage());
    }
}
