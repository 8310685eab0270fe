package dev.tributary.flows;

import dev.tributary.flows.Domain.Kind;
import java.math.BigDecimal;

/**
 * A column of a stream. In SQL a number is a number, and any other value is its text, which sorts as the value does.
 *
 * @param type as a source declares it
 * @param digits the most digits before the point
 * @param domain where its values came from, or null if they were computed
 */
record FlowField(String name, String type, Kind kind, int digits, int scale, Domain domain) {
    static FlowField computed(String name, Kind kind, int digits, int scale) {
        return new FlowField(name, "", kind, digits, scale, null);
    }

    FlowField named(String other) {
        return new FlowField(other, type, kind, digits, scale, domain);
    }

    FlowField widenedTo(FlowField other) {
        return other.scale > scale ? other.named(name) : this;
    }

    boolean meets(FlowField other) {
        return domain != null && domain.equals(other.domain);
    }

    String sqlType() {
        return kind == Kind.INTEGER
                ? "BIGINT"
                : kind.isNumber() ? "NUMERIC(70, " + (kind == Kind.FLOAT64 ? 3 : scale) + ")" : "VARCHAR";
    }

    /** What SQL compares in place of the column. */
    String sqlKey(String table, String collation) {
        return kind == Kind.TEXT ? "SORT_KEY(" + table + name + ", '" + collation + "')" : table + name;
    }

    /** A value from SQL, as a destination writes it. */
    String written(Object value) {
        if (value instanceof BigDecimal number) {
            return (kind == Kind.FLOAT64 ? number.stripTrailingZeros() : number.setScale(scale)).toPlainString();
        }
        return value == null ? null : value.toString();
    }
}
