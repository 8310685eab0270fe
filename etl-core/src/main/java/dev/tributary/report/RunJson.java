package dev.tributary.report;

import java.io.OutputStream;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** Writes a report's records as JSON. It streams them, since starting a mapper takes longer than a small run. */
final class RunJson {
    private final JsonGenerator json;
    private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

    private RunJson(JsonGenerator json) {
        this.json = json;
    }

    static void write(Run run, OutputStream target) {
        ObjectWriteContext indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter(" ", "\n"));
            }
        };
        try (JsonGenerator json = new JsonFactory().createGenerator(indented, target)) {
            new RunJson(json).write(run);
            json.writeRaw('\n');
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private void write(@Nullable Object value) throws ReflectiveOperationException {
        if (value instanceof Record) {
            json.writeStartObject();
            for (RecordComponent component : components.computeIfAbsent(value.getClass(), Class::getRecordComponents)) {
                json.writeName(component.getName());
                write(component.getAccessor().invoke(value));
            }
            json.writeEndObject();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeName(entry.getKey().toString());
                write(entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object item : list) {
                write(item);
            }
            json.writeEndArray();
        } else if (value instanceof String text) {
            json.writeString(text);
        } else {
            json.writeRawValue(String.valueOf(value));
        }
    }
}
