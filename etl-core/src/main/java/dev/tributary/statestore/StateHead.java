package dev.tributary.statestore;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.state.State;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * The head of a stored entry: one line of JSON that begins with its format and ends with its checksum.
 *
 * @param began the targets that had no rows from elsewhere when it was first stored
 * @param saved when it was stored
 * @param digest a checksum of all the parts, in their order
 */
record StateHead(Owner owner, List<String> began, String saved, int parts, String digest, Map<String, String> values) {
    static final int FORMAT = 1;

    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final Pattern START = Pattern.compile("\\{\"format\":(\\d{1,9})[,}]");

    /**
     * Whose entry it is, by which a rename is noticed.
     *
     * @param writes the tables and files of its task, as {@link Destinations#named} gives them
     * @param pass what the loops round it were at
     */
    record Owner(
            String kind,
            String packageName,
            String element,
            String instance,
            String reads,
            List<String> writes,
            String pass) {
        boolean isOfSameElement(Owner other) {
            return packageName.equals(other.packageName) && element.equals(other.element);
        }

        String name() {
            return instance.isEmpty() ? element : element + "[" + instance + "]";
        }
    }

    /** What to add to a message about an entry that has been left behind. */
    String cleanUp() {
        return values.containsKey(State.CLEAN_UP) ? " " + values.get(State.CLEAN_UP) : "";
    }

    String toLine() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            json.writeNumberProperty("format", FORMAT);
            json.writeStringProperty("kind", owner.kind);
            json.writeObjectPropertyStart("values");
            for (Map.Entry<String, String> value : new TreeMap<>(values).entrySet()) {
                json.writeStringProperty(value.getKey(), value.getValue());
            }
            json.writeEndObject();
            json.writeStringProperty("saved", saved);
            json.writeStringProperty("package", owner.packageName);
            json.writeStringProperty("element", owner.element);
            json.writeStringProperty("instance", owner.instance);
            json.writeStringProperty("reads", owner.reads);
            writeList("writes", owner.writes, json);
            json.writeStringProperty("pass", owner.pass);
            writeList("began", began, json);
            json.writeNumberProperty("parts", parts);
            json.writeStringProperty("digest", digest);
            json.flush();
            return sealed(text.toString());
        }
    }

    private static void writeList(String name, List<String> items, JsonGenerator json) {
        json.writeName(name);
        json.writeArray(items.toArray(String[]::new), 0, items.size());
    }

    private static String sealed(String fields) {
        return fields + ",\"checksum\":\"" + StateNames.checksum(fields) + "\"}";
    }

    /** Whether {@link #parse} will take it. */
    static boolean isSound(String line) {
        return formatOf(line) == FORMAT
                && line.equals(sealed(line.substring(0, Math.max(0, line.lastIndexOf(",\"checksum\":")))));
    }

    private static int formatOf(String line) {
        Matcher start = START.matcher(line);
        return start.lookingAt() ? Integer.parseInt(start.group(1)) : 0;
    }

    /** {@code place} is as its store describes it. */
    static StateHead parse(String line, String place) {
        if (formatOf(line) > FORMAT) {
            throw RunFailure.other("the state in " + place + " has format " + formatOf(line)
                    + ", from a newer Tributary, and this one reads format " + FORMAT
                    + ". It is left as it is. Run with the newer version.");
        }
        if (!isSound(line)) {
            throw damaged(place, "its checksum is wrong");
        }
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), line)) {
            return read(json);
        } catch (JacksonException | NumberFormatException wrong) {
            throw damaged(place, "its head cannot be read");
        }
    }

    private static StateHead read(JsonParser json) {
        Map<String, String> fields = new HashMap<>();
        Map<String, String> values = new TreeMap<>();
        List<String> writes = new ArrayList<>();
        List<String> began = new ArrayList<>();
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
            if (token.isScalarValue()) {
                switch (String.valueOf(json.streamReadContext().getParent().currentName())) {
                    case "values" -> values.put(json.currentName(), json.getString());
                    case "writes" -> writes.add(json.getString());
                    case "began" -> began.add(json.getString());
                    default -> fields.put(json.currentName(), json.getString());
                }
            }
        }
        Owner owner = new Owner(
                fields.getOrDefault("kind", ""),
                fields.getOrDefault("package", ""),
                fields.getOrDefault("element", ""),
                fields.getOrDefault("instance", ""),
                fields.getOrDefault("reads", ""),
                writes,
                fields.getOrDefault("pass", ""));
        return new StateHead(
                owner,
                began,
                fields.getOrDefault("saved", ""),
                Integer.parseInt(fields.getOrDefault("parts", "")),
                fields.getOrDefault("digest", ""),
                values);
    }

    static RunFailure damaged(String place, String why) {
        return RunFailure.other("the state in " + place + " is damaged: " + why
                + ". It is left as it is. Restore it from a backup, or remove it and say where to go on with"
                + " etl state --set or --reset.");
    }
}
