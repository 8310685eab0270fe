package dev.tributary.data;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The columns of a stream. Their names differ by more than letter case. */
public final class Schema {
    /** Twice those of a sheet. */
    public static final int MOST_COLUMNS = 1 << 15;

    private final List<Column> columns;
    private final Map<String, Integer> indexes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Schema(List<Column> columns) {
        if (columns.size() > MOST_COLUMNS) {
            throw new Mistake("there would be more than the limit of " + Wording.count(MOST_COLUMNS, "column")
                    + ". Keep only those that are needed.");
        }
        this.columns = List.copyOf(columns);
        List<String> repeated = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            String name = columns.get(index).name();
            if (indexes.putIfAbsent(name, index) != null) {
                repeated.add("there would be two columns named \"" + name + "\". Rename or drop one.");
            }
        }
        Mistake.throwIfAnyAboutColumns(repeated);
    }

    /** For rows that no package sees. */
    public static Schema unnamed(List<Type> types) {
        List<Column> columns = new ArrayList<>();
        for (Type type : types) {
            columns.add(new Column("column" + columns.size(), type));
        }
        return new Schema(columns);
    }

    public List<Column> columns() {
        return columns;
    }

    public int size() {
        return columns.size();
    }

    public Column column(int index) {
        return columns.get(index);
    }

    public List<Column> columnsAt(int... indexes) {
        return Arrays.stream(indexes).mapToObj(columns::get).toList();
    }

    public Type type(int index) {
        return columns.get(index).type();
    }

    public List<Type> types() {
        return columns.stream().map(Column::type).toList();
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** The index of the column with that name, or -1. */
    public int find(String name) {
        return indexes.getOrDefault(name, -1);
    }

    /** The index of the column with that name, or a mistake that suggests the nearest. */
    public int indexOf(String name) {
        int index = find(name);
        if (index < 0) {
            throw Mistake.aboutColumns("there is no column \"" + name + "\". " + Wording.suggest(name, names()));
        }
        return index;
    }

    public Schema plus(List<Column> more) {
        return new Schema(Stream.concat(columns.stream(), more.stream()).toList());
    }

    @Override
    public String toString() {
        return columns.stream()
                .map(column -> column.name() + " " + column.type())
                .collect(joining(", "));
    }
}
