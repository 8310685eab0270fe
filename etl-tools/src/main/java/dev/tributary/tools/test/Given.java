package dev.tributary.tools.test;

import dev.tributary.binding.ElementBinder;
import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.RowChecks;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.plan.Node;
import dev.tributary.plan.SortKeys;
import dev.tributary.runtime.Operator;
import dev.tributary.spec.Body;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.tools.test.rows.WrittenRows;
import dev.tributary.xml.XmlElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Doc("Rows that a source gives in place of its own. They pass the same checks, and a bad one is a row error.")
@Element("given")
public record Given(
        Position position,

        @Doc("The source, which reads nothing and needs no connection.") @Fixed
        String source,

        @Doc("The order that the rows are in, for a source that would learn it from its file.") @Nullable
        SortKeys sortedBy,

        @Doc("Columns and types, for a source that declares none. Without any, the header's columns are strings.")
        List<SourceColumn> columns,

        @Doc("The rows, as CSV with a header. A column that is left out is NULL.") @Body
        String text) {

    public record Sorting(@Nullable SortKeys orderBy) {}

    public Given {
        WrittenRows.parse(text, position);
    }

    /** Binds it in the place of the source's element. */
    Node bind(ElementBinder binder) {
        XmlElement element = binder.element();
        WrittenRows rows = WrittenRows.parse(text, position);
        RowChecks checks = binder.require(binder.records().bindCommon(element, RowChecks.class));
        SortKeys made = binder.require(binder.records().bindCommon(element, Sorting.class)).orderBy;
        List<SourceColumn> all = columnsOf(element, rows, binder);
        // Such as file-name-column, which the test may leave to be filled in.
        Map<String, String> filled = new HashMap<>();
        element.attributes().forEach((attribute, name) -> {
            if (attribute.endsWith("-name-column")) {
                String origin = attribute.startsWith("file") ? "path" : "sheet";
                filled.put(name, element.attributes().getOrDefault(origin, source));
                if (all.stream().noneMatch(column -> column.toColumn().isNamed(name))) {
                    all.add(SourceColumn.found(position, name, Type.STRING));
                }
            }
        });
        SortKeys order = made != null ? made : sortedBy != null ? sortedBy : checks.sortedBy();
        SourcePlan plan = new SourcePlan(all, null, new RowChecks(order, checks.collation(), checks.errors()), binder);
        Batch text = rows.textOf(plan.schema(), filled);
        return plan.runBy((context, output) -> new Operator() {
            @Override
            public boolean advance() {
                List<RowFault> faults = new ArrayList<>();
                Batch values =
                        new ColumnReader(all, TextStyle.PLAIN, null).read(text, ColumnReader.Quoting.NONE, faults);
                if (made == null) {
                    output.emit(values, faults, rows);
                } else {
                    // Such a source makes its order, rather than claims it.
                    output.emitGood(
                            sorted(output.sift(values, faults, rows), plan), row -> Position.of(position.file()));
                }
                output.finish();
                return false;
            }
        });
    }

    private static Batch sorted(Batch rows, SourcePlan plan) {
        Vector keys = new KeyEncoder(plan.schema(), plan.ordering()).encode(rows);
        int[] order = IntStream.range(0, rows.size())
                .boxed()
                .sorted((left, right) -> Keys.compare(keys, left, keys, right))
                .mapToInt(Integer::intValue)
                .toArray();
        return rows.gather(order, order.length);
    }

    private List<SourceColumn> columnsOf(XmlElement element, WrittenRows rows, ElementBinder binder) {
        List<SourceColumn> declared = element.children().stream()
                .filter(child -> child.name().equals("column"))
                .map(child -> binder.require(binder.records().bindCommon(child, SourceColumn.class)))
                .toList();
        if (!declared.isEmpty() && !columns.isEmpty()) {
            throw new Mistake("the source declares its columns itself. Remove <column> here.");
        }
        List<SourceColumn> all = new ArrayList<>();
        for (SourceColumn column : declared.isEmpty() ? columns : declared) {
            // A test writes values in the plain way, whatever the source's format.
            all.add(new SourceColumn(
                    column.position(), column.name(), column.type(), null, null, column.required(), column.trim()));
        }
        if (all.isEmpty()) {
            rows.names().forEach(name -> all.add(SourceColumn.found(position, name, Type.STRING)));
        }
        if (all.isEmpty()) {
            throw new Mistake("the source declares no columns, and there is no header here. Add one.");
        }
        return all;
    }
}
