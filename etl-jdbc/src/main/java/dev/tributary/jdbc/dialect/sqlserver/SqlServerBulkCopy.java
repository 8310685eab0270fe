package dev.tributary.jdbc.dialect.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Values;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.RowSink;
import dev.tributary.jdbc.dialect.TableRules.Target;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends rows by bulk copy, with the options that make it behave as INSERT does. */
final class SqlServerBulkCopy implements RowSink {
    private final TableRules rules;
    private final List<Target> targets;
    private final List<Batch> waiting = new ArrayList<>();

    SqlServerBulkCopy(TableRules rules, List<Target> targets) {
        this.rules = rules;
        this.targets = targets;
    }

    /** By default, bulk copy skips constraints and triggers, puts defaults for NULLs and gives up after a minute. */
    static SQLServerBulkCopyOptions options(List<Target> targets) throws SQLException {
        SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
        options.setCheckConstraints(true);
        options.setFireTriggers(true);
        options.setKeepNulls(true);
        options.setKeepIdentity(
                targets.stream().anyMatch(target -> target.column().identity()));
        options.setBulkCopyTimeout(0);
        return options;
    }

    @Override
    public void add(Batch rows) {
        waiting.add(rows);
    }

    @Override
    public void flush() throws SQLException {
        try (SQLServerBulkCopy copy = new SQLServerBulkCopy(rules.connection)) {
            copy.setBulkCopyOptions(options(targets));
            copy.setDestinationTableName(rules.table.sql());
            for (int column = 0; column < targets.size(); column++) {
                copy.addColumnMapping(column + 1, targets.get(column).column().name());
            }
            copy.writeToServer(new Rows(targets, waiting));
        }
        waiting.clear();
    }

    @Override
    public void close() {
        waiting.clear();
    }

    /** Dates, times and UUIDs go as text for the server to read, since the driver's classes for them use the JVM's zone. */
    @SuppressWarnings("serial")
    static final class Rows implements ISQLServerBulkData {
        private static final int LONGEST_TEXT = 40;

        private final List<Target> targets;
        private final List<TextFormatter> formatters;
        private final List<Batch> batches;
        private int batch;
        private int row = -1;

        Rows(List<Target> targets, List<Batch> batches) {
            this.targets = targets;
            this.batches = batches;
            formatters = targets.stream()
                    .map(target -> TextFormatter.of(target.type()))
                    .toList();
        }

        private boolean goesAsText(int column) {
            return getColumnType(column) == Types.VARCHAR;
        }

        @Override
        public Set<Integer> getColumnOrdinals() {
            return IntStream.rangeClosed(1, targets.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
        }

        @Override
        public String getColumnName(int column) {
            return targets.get(column - 1).column().name();
        }

        @Override
        public int getColumnType(int column) {
            return switch (targets.get(column - 1).type().kind()) {
                case BOOLEAN -> Types.BIT;
                case INT32 -> Types.INTEGER;
                case INT64 -> Types.BIGINT;
                case FLOAT64 -> Types.DOUBLE;
                case DECIMAL -> Types.DECIMAL;
                case STRING -> Types.NVARCHAR;
                case BINARY -> Types.VARBINARY;
                case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> Types.VARCHAR;
            };
        }

        @Override
        public int getPrecision(int column) {
            return goesAsText(column)
                    ? LONGEST_TEXT
                    : targets.get(column - 1).column().precision();
        }

        @Override
        public int getScale(int column) {
            return targets.get(column - 1).type().scale();
        }

        @Override
        public boolean next() {
            row++;
            while (batch < batches.size() && row == batches.get(batch).size()) {
                batch++;
                row = 0;
            }
            return batch < batches.size();
        }

        @Override
        public @Nullable Object[] getRowData() {
            @Nullable Object[] data = new Object[targets.size()];
            for (int column = 0; column < data.length; column++) {
                Vector values = batches.get(batch).column(column);
                // With a T, a datetime means the same whatever the login's language.
                data[column] = goesAsText(column + 1) && !values.isNull(row)
                        ? formatters.get(column).toString(values, row).replace(' ', 'T')
                        : Values.get(targets.get(column).type(), values, row);
            }
            return data;
        }
    }
}
