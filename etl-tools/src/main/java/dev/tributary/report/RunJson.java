package dev.tributary.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes a report's records as JSON. Jackson only escapes the text, since even its generator takes long to start. */
final class RunJson {
    private final StringBuilder json = new StringBuilder();
    private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

    private RunJson() {}

    static byte[] toBytes(Run run) {
        RunJson writer = new RunJson();
        writer.write(run, "\n");
        return writer.json.append('\n').toString().getBytes(UTF_8);
    }

    /** {@code margin} is the line end and the indent of the value's own line. */
    private void write(@Nullable Object value, String margin) {
        if (value instanceof Record record) {
            write(fieldsOf(record), margin);
        } else if (value instanceof Map<?, ?> map) {
            writeAll('{', map.entrySet(), margin, '}');
        } else if (value instanceof List<?> list) {
            writeAll('[', list, margin, ']');
        } else if (value instanceof Map.Entry<?, ?> field) {
            write(field.getKey().toString(), margin);
            json.append(" : ");
            write(field.getValue(), margin);
        } else if (value instanceof String text) {
            JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
            json.append('"');
        } else {
            json.append(value);
        }
    }

    private void writeAll(char open, Collection<?> items, String margin, char close) {
        String inner = margin + " ";
        String before = inner;
        json.append(open);
        for (Object item : items) {
            json.append(before);
            write(item, inner);
            before = "," + inner;
        }
        json.append(items.isEmpty() ? "" : margin).append(close);
    }

    private Map<String, @Nullable Object> fieldsOf(Record record) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        try {
            for (RecordComponent component :
                    components.computeIfAbsent(record.getClass(), Class::getRecordComponents)) {
                fields.put(component.getName(), component.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
        return fields;
    }
}
