package dev.tributary.component.source;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Node;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A source's columns and checks, bound. Make one in {@code bind}, and return its {@link #runBy}. It is immutable. */
public final class SourcePlan {
    private static final List<Column> ERROR_PLACE = List.of(
            new Column("error_file", Type.STRING, true),
            new Column("error_line", Type.INT64, true),
            new Column("error_text", Type.STRING, true));

    private final List<SourceColumn> columns;
    private final ErrorOptions errors;
    private final Schema schema;
    private final Ordering ordering;

    /** Reports the columns' mistakes to the binder. {@code fileNameColumn} adds a last column with each {@link Origin#source}. */
    public SourcePlan(List<SourceColumn> columns, @Nullable String fileNameColumn, RowChecks checks, Binder binder) {
        this.columns = List.copyOf(columns);
        errors = checks.errors();
        for (SourceColumn column : columns) {
            try {
                new TextParser(column.type(), TextStyle.PLAIN.withFormat(column.format()));
            } catch (Mistake mistake) {
                binder.error(column.position(), "column \"" + column.name() + "\": " + mistake.getMessage());
            }
        }
        Schema declared =
                new Schema(columns.stream().map(SourceColumn::toColumn).toList());
        schema = fileNameColumn == null
                ? declared
                : declared.plus(List.of(new Column(fileNameColumn, Type.STRING, true)));
        ordering = checks.sortedBy() == null ? Ordering.NONE : checks.sortedBy().resolve(schema, checks.collation());
    }

    public List<SourceColumn> columns() {
        return columns;
    }

    /** What a header must call each column. */
    public List<String> namesAtSource() {
        return columns.stream().map(SourceColumn::nameAtSource).toList();
    }

    /** The declared columns, and then the file name column if there is one. */
    public Schema schema() {
        return schema;
    }

    /** The order that {@code sorted-by} claims. */
    public Ordering ordering() {
        return ordering;
    }

    public ErrorOptions errors() {
        return errors;
    }

    /** Adds a fault for each NULL in a required column. */
    public void addMissing(Batch rows, List<RowFault> faults) {
        for (int column = 0; column < rows.width(); column++) {
            Vector values = rows.column(column);
            if (schema.column(column).required() && values.mayHaveNulls()) {
                for (int row = 0; row < rows.size(); row++) {
                    if (values.isNull(row)) {
                        faults.add(new RowFault(
                                row, column, ErrorCode.REQUIRED, "it is required, but has no value", null));
                    }
                }
            }
        }
    }

    /** The source's node. Its operator sends every batch through the {@link SourceOutput}, and finishes that. */
    public Node runBy(BiFunction<OperatorContext, SourceOutput, Operator> factory) {
        Node.Builder node = Node.builder().producing(schema, ordering);
        if (errors.redirects()) {
            node.producing(ErrorOptions.OUTPUT, new Schema(ErrorOptions.COLUMNS).plus(ERROR_PLACE), Ordering.NONE);
        }
        return node.runBy(context -> factory.apply(context, outputTo(context)));
    }

    /** For an operator that {@link #runBy} does not make, such as that of a split. */
    public SourceOutput outputTo(OperatorContext context) {
        return new SourceOutput(this, context);
    }
}
