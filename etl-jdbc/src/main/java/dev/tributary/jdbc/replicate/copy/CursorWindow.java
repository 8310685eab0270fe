package dev.tributary.jdbc.replicate.copy;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.convert.Converter;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.Log;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import dev.tributary.jdbc.read.CursorFilter;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import dev.tributary.state.State;
import dev.tributary.state.cursor.Watermark;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that its cursor has not left behind: those within the lag, and those with no value. Each run reads
 * them again, which does no harm since they are merged by key.
 */
final class CursorWindow {
    /** More than a {@link Watermark} takes for strays. */
    private static final int HIGHEST_NUMBERS = 128;

    private final TablePlan plan;
    private final DbColumn column;
    private final Side source;
    private final Type type;
    private final String value;
    private final Watermark mark;

    /** {@code isAnew} forgets how far it had come. */
    CursorWindow(TablePlan plan, State state, @Nullable String lag, boolean isAnew, Side source) {
        this.plan = plan;
        this.source = source;
        column = requireNonNull(plan.cursor());
        type = source.rules().typeAsCursor(column);
        value = source.rules().byValue(column);
        mark = new Watermark(state, "", column.name(), type, lag, null);
        if (isAnew) {
            mark.forget();
        }
    }

    /** Conditions that select each such row once; empty if every row has to be read. */
    List<String> conditions() {
        String lowest = lowest();
        if (lowest == null) {
            return List.of();
        }
        String recent = value + " >= " + lowest;
        if (!column.nullable() && source.dialect().keepsToItsTypes()) {
            return List.of(recent);
        }
        String unknown = value + " IS NULL";
        return source.dialect().has(Feature.SCANS_FOR_OR)
                ? List.of(recent, unknown)
                : List.of(recent + " OR " + unknown);
    }

    private @Nullable String lowest() {
        if (!source.dialect().keepsToItsTypes()) {
            return literal(mark.lowest());
        }
        return CursorFilter.of(column, type, mark.lowest(), source.dialect())
                .map(filter -> source.dialect()
                        .literal(filter.type(), TextFormatter.of(filter.type()).toString(filter.value(), 0)))
                .orElse(null);
    }

    private @Nullable String literal(@Nullable BigDecimal place) {
        Vector floor = place == null ? null : Watermark.floor(type, place);
        return floor == null
                ? null
                : source.dialect().literal(type, TextFormatter.of(type).toString(floor, 0));
    }

    /** Moves the cursor to the highest values that the source has, and stores it. */
    void advance(Log log) throws SQLException {
        String lowest = lowest();
        String recent = value + (lowest == null ? " IS NOT NULL" : " >= " + lowest);
        if (type.isMoment()) {
            see("SELECT MAX(" + value + ") FROM "
                    + plan.rows(recent + " AND " + value + " < " + literal(mark.horizon())));
        } else {
            see("SELECT " + value + " FROM " + plan.rows(recent) + " ORDER BY 1 DESC"
                    + source.rules().limit(HIGHEST_NUMBERS));
        }
        mark.save();
        mark.warning().ifPresent(warning -> log.warning("Table " + plan.label() + ": " + warning));
    }

    private void see(String sql) throws SQLException {
        Getter getter = source.dialect().getter(column.at(1), type);
        Converter converter = source.dialect().converterTo(type, TextStyle.PLAIN);
        VectorBuilder values = new VectorBuilder(HIGHEST_NUMBERS);
        try (ResultSet rows = SourceRows.query(source, sql, HIGHEST_NUMBERS)) {
            rows.getStatement().closeOnCompletion();
            while (rows.next()) {
                // A value that we cannot hold, such as NaN, does not move the cursor.
                converter.append(floor(getter.apply(rows)), values, 0, new ArrayList<>());
            }
        }
        mark.see(values.build());
    }

    private @Nullable Object floor(@Nullable Object found) {
        if (found instanceof LocalDateTime moment) {
            return moment.truncatedTo(ChronoUnit.MICROS);
        }
        if (found instanceof OffsetDateTime moment) {
            return moment.truncatedTo(ChronoUnit.MICROS);
        }
        return found instanceof BigDecimal number && type.isExactNumber()
                ? number.setScale(type.scale(), RoundingMode.FLOOR)
                : found;
    }
}
