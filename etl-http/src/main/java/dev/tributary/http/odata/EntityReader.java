package dev.tributary.http.odata;

import dev.tributary.component.source.TextCells;
import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.RowFault;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Takes the text of the wanted properties from entities, and notes which names it has met. Numbers keep their digits. */
final class EntityReader {
    private static final int MOST_NAMES = 10_000;

    private final List<Property> properties;
    private final Days days;
    private final Map<String, int[]> columnsByName = new LinkedHashMap<>();
    private final BitSet met = new BitSet();
    private final Utf8Buffer text = new Utf8Buffer(64);

    EntityReader(List<Property> properties, Days days) {
        this.properties = properties;
        this.days = days;
    }

    /** Reads the object that has just begun. */
    void read(JsonParser json, TextCells cells, List<RowFault> faults) {
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            JsonToken value = json.nextToken();
            for (int column : columnsOf(name)) {
                met.set(column);
                if (value.isStructStart()) {
                    String reason = "it is a list or an object, and not one value";
                    faults.add(new RowFault(cells.size(), column, ErrorCode.CONVERSION, reason, null));
                } else if (value != JsonToken.VALUE_NULL) {
                    text.clear();
                    text.append(json.getStringCharacters(), json.getStringOffset(), json.getStringLength());
                    try {
                        properties.get(column).adapt(text, days);
                        cells.set(column, cells.size(), cells.store(text));
                    } catch (BadValue fault) {
                        faults.add(RowFault.of(cells.size(), column, json.getString(), fault));
                    }
                }
            }
            json.skipChildren();
        }
        cells.endRow();
    }

    private int[] columnsOf(String name) {
        int[] columns = columnsByName.get(name);
        if (columns == null) {
            columns = IntStream.range(0, properties.size())
                    .filter(column -> properties.get(column).key().equalsIgnoreCase(name))
                    .toArray();
            if (columnsByName.size() < MOST_NAMES) {
                columnsByName.put(name, columns);
            }
        }
        return columns;
    }

    int width() {
        return properties.size();
    }

    /** Those that no entity has had so far, not even as null. */
    List<Property> absent() {
        return IntStream.range(0, properties.size())
                .filter(column -> !met.get(column))
                .mapToObj(properties::get)
                .toList();
    }

    /** The properties that entities have had, and that no column reads. */
    List<String> unread() {
        return columnsByName.entrySet().stream()
                .filter(entry -> entry.getValue().length == 0 && !entry.getKey().matches(".*[@#].*"))
                .map(Map.Entry::getKey)
                .toList();
    }
}
