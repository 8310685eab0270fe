package dev.tributary.component.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.runtime.spill.RowBlock;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a cache file says of its rows. */
record CacheHeader(Schema schema, Ordering ordering) {
    RowBlock encode() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        putInt(schema.size(), out);
        for (Column column : schema.columns()) {
            putText(column.name(), out);
            putText(column.type().toString(), out);
            out.write(column.required() ? 1 : 0);
        }
        putInt(ordering.keys().size(), out);
        for (Ordering.Key key : ordering.keys()) {
            putInt(key.column(), out);
            out.write(key.descending() ? 1 : 0);
            putText(key.collation().name(), out);
        }
        return new RowBlock(Arrays.copyOf(out.toByteArray(), out.size() + Words.PADDING), out.size(), 0);
    }

    /** Bytes that are no header cause a {@link Mistake}, or a read out of bounds. */
    static CacheHeader decode(RowBlock frame) {
        ByteBuffer in = CacheFormat.view(frame.bytes()).limit(frame.length());
        List<Column> columns = new ArrayList<>();
        for (int count = in.getInt(); columns.size() < count; ) {
            columns.add(new Column(getText(in), Type.parse(getText(in)), in.get() != 0));
        }
        Schema schema = new Schema(columns);
        List<Ordering.Key> keys = new ArrayList<>();
        for (int count = in.getInt(); keys.size() < count; ) {
            keys.add(Ordering.Key.of(schema, in.getInt(), in.get() != 0, Collation.parse(getText(in))));
        }
        return new CacheHeader(schema, new Ordering(keys));
    }

    private static void putInt(int value, ByteArrayOutputStream out) {
        byte[] bytes = new byte[Integer.BYTES];
        Words.putInt(bytes, 0, value);
        out.writeBytes(bytes);
    }

    private static void putText(String text, ByteArrayOutputStream out) {
        byte[] bytes = text.getBytes(UTF_8);
        putInt(bytes.length, out);
        out.writeBytes(bytes);
    }

    private static String getText(ByteBuffer in) {
        int length = in.getInt();
        String text = UTF_8.decode(in.slice(in.position(), length)).toString();
        in.position(in.position() + length);
        return text;
    }
}
