package dev.tributary.jdbc.replicate.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.Catalogue.Declared;
import dev.tributary.state.State;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a table was like when it was last copied, as the data of its state. If anything in it differs, rows that the
 * cursor has passed may differ too.
 *
 * @param origin a digest of the source's and the target's names, and of how the rows are followed
 * @param filter a digest of the {@code where}, which may hold a secret
 * @param columns by their names in the target
 */
public record StoredShape(String origin, String filter, List<String> key, Map<String, StoredColumn> columns) {
    private static final int VERSION = 1;
    private static final int DIGEST_BYTES = 12;

    /**
     * @param type the one that the target needed
     * @param source a digest of the source's definition
     */
    record StoredColumn(String type, boolean nullable, String source) {}

    public static StoredShape of(TablePlan plan, String sourceIdentity) {
        Map<String, StoredColumn> columns = new TreeMap<>();
        for (ColumnPlan column : plan.columns()) {
            Declared source = column.declared();
            String labels = source.enumeration() == null
                    ? ""
                    : String.join("\n", source.enumeration().labels());
            columns.put(
                    column.name(),
                    new StoredColumn(
                            column.wanted().type(),
                            column.wanted().nullable(),
                            digest(source.name(), source.type(), labels)));
        }
        String following = plan.followsLog()
                ? "log"
                : plan.cursor() == null ? "" : "by " + plan.cursor().name();
        return new StoredShape(
                digest(sourceIdentity, plan.source().table().sql(), plan.name(), following, "" + plan.deletes()),
                plan.where() == null ? "" : digest(plan.where()),
                plan.key().stream().map(ColumnPlan::name).toList(),
                columns);
    }

    public static String digest(String... parts) {
        try {
            byte[] all = MessageDigest.getInstance("SHA-256")
                    .digest(String.join("\0", parts).getBytes(UTF_8));
            return HexFormat.of().formatHex(all, 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException everyJvmHasIt) {
            throw new IllegalStateException(everyJvmHasIt);
        }
    }

    /** Null before the first run, and after a reset. */
    public static @Nullable StoredShape read(State state) {
        try {
            DataInputStream in = new DataInputStream(state.data());
            int version = in.read();
            if (version < 0) {
                return null;
            }
            if (version != VERSION) {
                throw state.damaged("its table is described in version " + version + ", which a later release wrote");
            }
            String origin = readText(in);
            String filter = readText(in);
            List<String> key = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                key.add(readText(in));
            }
            Map<String, StoredColumn> columns = new TreeMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                columns.put(readText(in), new StoredColumn(readText(in), in.readBoolean(), readText(in)));
            }
            return new StoredShape(origin, filter, key, columns);
        } catch (IOException cutShort) {
            throw state.damaged("the description of its table cannot be read");
        }
    }

    public void store(State state) {
        try {
            DataOutputStream out = new DataOutputStream(state.replaceData());
            out.write(VERSION);
            writeText(origin, out);
            writeText(filter, out);
            out.writeInt(key.size());
            for (String name : key) {
                writeText(name, out);
            }
            out.writeInt(columns.size());
            for (Map.Entry<String, StoredColumn> column : columns.entrySet()) {
                writeText(column.getKey(), out);
                writeText(column.getValue().type, out);
                out.writeBoolean(column.getValue().nullable);
                writeText(column.getValue().source, out);
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("store the state of " + state.name(), failure);
        }
    }

    /** An ENUM's type may be too long for {@code writeUTF}. */
    private static void writeText(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(in.readNBytes(Math.max(0, in.readInt())), UTF_8);
    }

    /** For the user: "4 columns, keyed by id". */
    public String describe() {
        return Wording.count(columns.size(), "column") + (key.isEmpty() ? "" : ", keyed by " + Wording.list(key));
    }
}
