package dev.tributary.http;

import dev.tributary.diagnostic.RowLimit;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Reads replies with Jackson's streaming parser, which starts far sooner than its mapper. */
public final class Json {
    public static final int DEEPEST = 500;

    private static final int MOST_FIELDS = 100;

    private Json() {}

    public static JsonParser parser(Reply reply) throws IOException {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(RowLimit.BYTES)
                        .maxNestingDepth(DEEPEST)
                        .build())
                .build()
                .createParser(ObjectReadContext.empty(), reply.open());
    }

    /** The first fields of a small reply, by paths like {@code error/message}, as far as it is JSON. A list has no text. */
    public static Map<String, String> fieldsOf(Reply reply) {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser json = parser(reply)) {
            for (JsonToken token = json.nextToken();
                    token != null && fields.size() < MOST_FIELDS;
                    token = json.nextToken()) {
                if (token == JsonToken.START_ARRAY || (token.isScalarValue() && token != JsonToken.VALUE_NULL)) {
                    fields.put(
                            json.streamReadContext().pathAsPointer().toString().replaceFirst("/", ""),
                            token.isScalarValue() ? json.getString() : "");
                }
            }
        } catch (IOException | JacksonException notJson) {
            // A gateway's page of HTML has no fields, and its status says enough.
        }
        return fields;
    }
}
