package dev.tributary.http.odata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.TextCells;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.RowLimit;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.http.HttpReply;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;

/** One page of entities, read a batch at a time. It owns its reply. */
final class ReplyPage implements AutoCloseable {
    private final HttpReply reply;
    private final EntityReader entities;
    private final BiConsumer<HttpReply, String> links;
    private @Nullable JsonParser json;
    private boolean isAtEnd;

    /** A second pass over the reply, which only the error output needs. */
    private @Nullable InputStream raw;

    private long rawPosition;

    /** {@code bounds} has the offset in the reply of each row's first byte, and of the one after its last. */
    record Rows(Batch text, List<RowFault> faults, Vector bounds) {}

    /** {@code links} is told of the link to the next page. */
    ReplyPage(HttpReply reply, EntityReader entities, BiConsumer<HttpReply, String> links) {
        this.links = links;
        this.reply = reply;
        this.entities = entities;
    }

    boolean isAtEnd() {
        return isAtEnd;
    }

    Rows read(int mostRows, int mostBytes) {
        TextCells cells = new TextCells(Math.max(1, entities.width()), 64, 4096);
        List<RowFault> faults = new ArrayList<>();
        VectorBuilder bounds = new VectorBuilder(128);
        try {
            JsonParser parser = json == null ? begin() : json;
            while (!isAtEnd && cells.size() < mostRows && cells.byteCount() <= mostBytes) {
                JsonToken token = parser.nextToken();
                if (token == JsonToken.START_OBJECT) {
                    bounds.appendLong(parser.currentTokenLocation().getByteOffset());
                    entities.read(parser, cells, faults);
                    bounds.appendLong(parser.currentTokenLocation().getByteOffset() + 1);
                } else if (token != JsonToken.END_ARRAY || findRows(parser)) {
                    throw notOData();
                } else {
                    isAtEnd = true;
                }
            }
        } catch (StreamConstraintsException huge) {
            throw reply.failure("has a value longer than " + RowLimit.described() + ", or one that nests more than "
                    + HttpReply.DEEPEST + " deep. Leave that column out.");
        } catch (JacksonIOException unreadable) {
            throw reply.cannotRead(requireNonNull(unreadable.getCause()));
        } catch (IOException | JacksonException malformed) {
            throw reply.failure(
                    "is not JSON, or is cut short. Check that url is the service's root, and that no proxy or sign-in page answers for it.");
        }
        return new Rows(cells.build(), faults, bounds.build());
    }

    private JsonParser begin() throws IOException {
        json = reply.openJson();
        if (json.nextToken() != JsonToken.START_OBJECT || !findRows(json)) {
            throw notOData();
        }
        return json;
    }

    /** Reads the page's own fields up to its rows, or else to its end. */
    private boolean findRows(JsonParser parser) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken value = parser.nextToken();
            if (name.equals("value") && value == JsonToken.START_ARRAY) {
                return true;
            }
            if (name.equals("error")) {
                throw reply.failure(
                        "reports an error in place of some of its rows. Run again, or ask the service's owner.");
            }
            if (name.matches("(@?odata\\.|@)nextLink") && value != JsonToken.VALUE_NULL) {
                links.accept(reply, parser.getString());
            }
            parser.skipChildren();
        }
        return false;
    }

    /** A row as the service wrote it. Rows must be asked for in their order. */
    String textOf(Rows rows, int row) {
        long start = rows.bounds.getLong(2 * row);
        long end = rows.bounds.getLong(2 * row + 1);
        try {
            raw = raw == null ? reply.open() : raw;
            raw.skipNBytes(start - rawPosition);
            rawPosition = end;
            return new String(raw.readNBytes(Math.toIntExact(end - start)), UTF_8);
        } catch (IOException failure) {
            throw reply.cannotRead(failure);
        }
    }

    private RunFailure notOData() {
        return reply.failure("is not a page of OData 4, with its rows in \"value\". Check url and entity-set.");
    }

    @Override
    public void close() {
        reply.close();
    }
}
