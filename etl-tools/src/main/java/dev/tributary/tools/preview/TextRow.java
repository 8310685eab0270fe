package dev.tributary.tools.preview;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row's values as they are written in a file, with null for NULL. */
public record TextRow(List<@Nullable String> values) {
    /** No more than the first {@code most} rows of the batch. */
    public static List<TextRow> of(Schema schema, Batch batch, int most) {

        List<TextRow> rows = new ArrayList<>();
        for (int row = 0; row < Math.min(most, batch.size()); row++) {
            List<@Nullable String> values = new ArrayList<>();
            for (int column = 0; column < schema.size(); column++) {
                Vector vector = batch.column(column);
                values.add(
                        vector.isNull(row)
                                ? null
                                : TextFormatter.of(schema.type(column)).toString(vector, row));
            }
            rows.add(new TextRow(values));
        }
        return rows;
    }

    public @Nullable String get(int column) {
        return values.get(column);
    }
}
