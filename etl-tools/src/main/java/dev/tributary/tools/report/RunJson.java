package dev.tributary.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Writes a report's records as JSON, with Jackson's generator. Its data binding takes longer to start than a small job
 * takes to run.
 */
final class RunJson extends ObjectWriteContext.Base {
    private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

    static byte[] toBytes(Run run) {
        StringWriter text = new StringWriter();
        RunJson context = new RunJson();
        try (JsonGenerator json = new JsonFactory().createGenerator(context, text)) {
            context.writeValue(json, run);
        }
        return text.append('\n').toString().getBytes(UTF_8);
    }

    @Override
    public PrettyPrinter getPrettyPrinter() {
        DefaultIndenter indenter = new DefaultIndenter(" ", "\n");
        Separators separators =
                Separators.createDefaultInstance().withObjectEmptySeparator("").withArrayEmptySeparator("");
        return new DefaultPrettyPrinter(separators).withObjectIndenter(indenter).withArrayIndenter(indenter);
    }

    @Override
    public void writeValue(JsonGenerator json, @Nullable Object value) {
        if (value instanceof Record record) {
            writeValue(json, fieldsOf(record));
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : map.entrySet()) {
                writeValue(json.writeName(field.getKey().toString()), field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object item : list) {
                writeValue(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof String text) {
            json.writeString(text);
        } else {
            // A number, a boolean or null, which Java and JSON spell alike.
            json.writeRawValue(String.valueOf(value));
        }
    }

    private Map<String, @Nullable Object> fieldsOf(Record record) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        try {
            for (RecordComponent field : components.computeIfAbsent(record.getClass(), Class::getRecordComponents)) {
                fields.put(field.getName(), field.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
        return fields;
    }
}
