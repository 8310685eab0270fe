package dev.tributary.component.script;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.script.Row;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A view of one row of a batch. */
record InputRow(Header header, Batch batch, int row) implements Row {
    /** Finds columns by name, and remembers each spelling, since a script asks for the same few on every row. */
    static final class Header {
        private final Schema schema;
        private final Map<String, Integer> known = new HashMap<>();

        Header(Schema schema) {
            this.schema = schema;
        }

        int indexOf(String name) {
            Integer index = known.get(name);
            return index != null ? index : known.computeIfAbsent(name, schema::indexOf);
        }
    }

    @Override
    public List<String> columns() {
        return header.schema.names();
    }

    @Override
    public @Nullable Object get(String column) {
        int index = header.indexOf(column);
        return Values.get(header.schema.type(index), batch.column(index), row);
    }

    @Override
    public <T> @Nullable T get(String column, Class<T> type) {
        Object value = get(column);
        if (value == null || type.isInstance(value)) {
            return type.cast(value);
        }
        if ((value instanceof Integer || value instanceof Long) && (type == Long.class || type == BigDecimal.class)) {
            long whole = ((Number) value).longValue();
            return type == Long.class ? type.cast(whole) : type.cast(BigDecimal.valueOf(whole));
        }
        throw new Mistake("column \"" + column + "\" is "
                + header.schema.type(header.indexOf(column)).withArticle() + ", so it cannot be read as "
                + type.getSimpleName() + ". Read it as " + value.getClass().getSimpleName() + ", or convert it first.");
    }

    @Override
    public String toString() {
        return TextFormatter.describe(
                header.schema, IntStream.range(0, batch.width()).toArray(), batch, row);
    }
}
