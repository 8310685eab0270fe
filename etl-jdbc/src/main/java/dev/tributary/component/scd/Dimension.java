package dev.tributary.component.scd;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.jdbc.TableEdit;
import dev.tributary.component.scd.RoleOptions.Role;
import dev.tributary.connection.jdbc.DbColumn;
import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.Loading;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.connection.jdbc.Target;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.database.Padding;
import dev.tributary.diagnostic.Mistake;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table as it is, and the one layout in which its versions and the input's rows are sorted together: the columns
 * with a role, in the table's types, and then those named here.
 */
final class Dimension {
    /** The end of a current version. */
    static final long OPEN = Long.MAX_VALUE;

    static final long SINCE_ALWAYS = Long.MIN_VALUE;

    // Where a sorted row comes from. A key's rows are in this order.
    static final long FROM_TABLE = 0;
    static final long FROM_INPUT = 1;
    static final long REJECTED = 2;

    final ScdPlan plan;
    final Loading loading;

    /** Brings the input's columns to the table's types. */
    final TableEdit fitter;

    /** The same for {@code at}, unless it is compared as it is. */
    final @Nullable TableEdit timeFitter;

    final Schema layout;
    final int from;
    final int to;
    final int id;
    final int origin;

    /** The input row's number. */
    final int number;

    /** A Boolean, unless the table has the flag as text. */
    final Type flagType;

    final long asOf;
    final long firstFrom;
    final OptionalLong openEnd;

    Dimension(ScdPlan plan, Connection connection, Dialect dialect) throws SQLException {
        this.plan = plan;
        Table table = plan.scd.table().require(connection, dialect);
        loading = dialect.loading(table, connection);
        Mistake.mapAll(plan.table.names(), table::column);
        fitter = new TableEdit(plan.data.schema(), List.of(), loading);
        PeriodOptions periods = plan.scd.periods();
        Type stored = periods.validFrom() == null ? Type.STRING : dialect.typeOf(table.column(periods.validFrom()));
        Type time = stored.isText() ? plan.timeType : stored;
        if (!Moment.suits(time)) {
            throw new Mistake(table + " has \"" + periods.validFrom() + "\" as " + time.withArticle()
                    + ". Make it a date, a timestamp or an integer.");
        }
        timeFitter = plan.at < 0 || stored.isText()
                ? null
                : new TableEdit(
                        new Schema(List.of(new Column(requireNonNull(periods.validFrom()), plan.timeType))),
                        List.of(),
                        loading);
        asOf = periods.asOf() == null ? 0 : periods.asOf().toSecond().in(time);
        firstFrom = periods.firstFrom() == null ? OPEN : periods.firstFrom().in(time);
        openEnd = periods.openEnd() == null
                ? OptionalLong.empty()
                : OptionalLong.of(periods.openEnd().in(time));
        if (periods.validTo() != null) {
            checkEnd(table.column(periods.validTo()), stored, dialect);
        }
        flagType = periods.current() != null
                        && dialect.typeOf(table.column(periods.current())).isText()
                ? Type.STRING
                : Type.BOOLEAN;

        List<Column> columns = new ArrayList<>();
        for (Target target : fitter.targets()) {
            columns.add(new Column(plan.data.schema().column(columns.size()).name(), target.type()));
        }
        String surrogate = plan.scd.surrogateKey();
        from = add(columns, time);
        to = add(columns, Type.INT64);
        id = add(columns, surrogate == null ? Type.INT64 : dialect.typeOf(table.column(surrogate)));
        origin = add(columns, Type.INT32);
        number = add(columns, Type.INT64);
        layout = new Schema(columns);
    }

    private void checkEnd(DbColumn end, Type start, Dialect dialect) {
        Type type = dialect.typeOf(end);
        if (type.kind() != start.kind()) {
            throw new Mistake(loading.table() + " has valid-from as " + start.withArticle() + ", but valid-to as "
                    + type.withArticle() + ". Give the two one type.");
        }
        if (!end.nullable() && plan.scd.periods().openEnd() == null) {
            throw new Mistake(loading.table() + " allows no NULL in \"" + end.name()
                    + "\". Say what a current version has there, such as open-end=\"9999-12-31\".");
        }
    }

    /** XML has no way to write the name, so no column of the input has it. */
    private static int add(List<Column> columns, Type type) {
        columns.add(new Column("\0" + columns.size(), type));
        return columns.size() - 1;
    }

    static Vector filled(int size, long value) {
        long[] values = new long[size];
        Arrays.fill(values, value);
        return new Vector(size, values, null);
    }

    /** Makes bytes that are equal when those columns are, with NULL equal to NULL. */
    KeyEncoder encoder(Role role, int... more) {
        Collation collation = role == Role.KEY ? plan.scd.roles().collation() : Collation.BINARY;
        return new KeyEncoder(
                layout,
                new Ordering(IntStream.concat(Arrays.stream(plan.columns(role)), Arrays.stream(more))
                        .mapToObj(column -> Ordering.Key.of(layout, column, false, collation))
                        .toList()));
    }

    boolean isPadded(DbColumn column) {
        return loading.dialect().pads(column);
    }

    /** A CHAR(n) comes back padded, which must not look like a change. */
    Vector unpadded(Vector values, DbColumn column) {
        return isPadded(column) ? Padding.removeFrom(values) : values;
    }

    String describe(int[] columns, Batch rows, int row) {
        return TextFormatter.describe(layout, columns, rows, row);
    }

    String describeTime(long time) {
        return time == SINCE_ALWAYS
                ? "NULL"
                : TextFormatter.of(layout.type(from)).toString(filled(1, time), 0);
    }
}
