package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.xml.UniqueNames;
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
public record Feed(String reference, Map<String, String> columns, List<String> names) {
    public static final Feed EMPTY = new Feed("", Map.of(), List.of());

    public Feed at(String other) {
        return new Feed(other, columns, names);
    }

    public Feed with(String lineage, String name) {
        Map<String, String> more = new LinkedHashMap<>(columns);
        more.put(lineage, name);
        return new Feed(reference, more, holding(List.of(name)).names);
    }

    public Feed holding(List<String> more) {
        Stream<String> all = Stream.concat(names.stream(), more.stream());
        return new Feed(reference, columns, all.distinct().toList());
    }

    /** With one of SSIS's output columns, under a name that is free. */
    public Feed plus(Dts column) {
        return with(column.lineage(), free(column.name()));
    }

    public Feed plus(List<Dts> more) {
        Feed result = this;
        for (Dts column : more) {
            result = result.plus(column);
        }
        return result;
    }

    public String free(String wanted) {
        return new UniqueNames(names)
                .claim(wanted.isBlank() ? "column" : wanted.strip().replace("${", "$_{"));
    }

    public String nameOf(String lineage) {
        String name = columns.get(lineage);
        if (name == null) {
            throw new Unconvertible("It needs the column " + lineage.replaceFirst("(?s).*\\.Columns(\\[.*)", "$1")
                    + ", which its input does not have here. Give it that column, or leave it out.");
        }
        return name;
    }

    public String nameOf(Dts column) {
        return nameOf(column.lineage());
    }
}
