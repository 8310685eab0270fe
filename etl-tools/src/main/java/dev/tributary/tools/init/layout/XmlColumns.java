package dev.tributary.tools.init.layout;

import dev.tributary.component.xml.XmlOutline;
import dev.tributary.tools.init.columns.DraftColumn;
import dev.tributary.xml.UniqueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column for each value in the rows and in their ancestors. An element that repeats there has one for each repeat. */
public final class XmlColumns {
    private final XmlShape rows;
    private final Map<XmlShape, Place> anchors = new LinkedHashMap<>();

    /** Elements that repeat and are not read. */
    public final Set<XmlShape> left = new LinkedHashSet<>();

    public XmlColumns(XmlShape rows) {
        this.rows = rows;
        String up = "";
        for (XmlShape shape = rows; shape.parent != null; shape = shape.parent, up += "../") {
            anchors.put(shape, new Place(shape, up, shape.equals(rows) ? "" : shape.name + "_", shape.count > 1));
        }
    }

    public XmlOutline.Visitor visitor(XmlShape document) {
        return new Place(document, "", "", false);
    }

    /** Those of the rows come first, and so have first claim to a name. */
    public List<DraftColumn> fields() {
        Map<String, String> names = new LinkedHashMap<>();
        anchors.values().forEach(anchor -> anchor.addTo(names));
        UniqueNames taken = new UniqueNames(List.of());
        List<DraftColumn> fields = new ArrayList<>();
        names.forEach((from, wanted) -> {
            String name = taken.claim(DraftColumn.tidy(wanted));
            boolean isFound = from.equals(name)
                    && names.keySet().stream()
                                    .filter(other -> other.equalsIgnoreCase(name) || other.equalsIgnoreCase("@" + name))
                                    .count()
                            == 1;
            fields.add(new DraftColumn(name, isFound ? null : from));
        });
        return fields;
    }

    /** The elements that one path from a row leads to. */
    private final class Place implements XmlOutline.Visitor {
        private final XmlShape shape;
        private final String path;
        private final String prefix;
        private final boolean readsRepeats;
        private final Map<String, Place> children = new LinkedHashMap<>();
        private final Set<String> attributes = new LinkedHashSet<>();
        private final Map<String, Integer> seen = new HashMap<>();
        private @Nullable String key;
        private boolean hasText;

        /** {@code path} and {@code prefix} are what those of a value within it begin with. */
        Place(XmlShape shape, String path, String prefix, boolean readsRepeats) {
            this.shape = shape;
            this.path = path;
            this.prefix = prefix;
            this.readsRepeats = readsRepeats || shape.equals(rows);
        }

        @Override
        public Place child(String name, Map<String, String> own) {
            XmlShape child = shape.childNamed(name);
            Place place = anchors.get(child);
            if (place == null && child.repeats() && (!readsRepeats || child.mostInParent > XmlShape.MOST_REPEATS)) {
                if (left.stream().noneMatch(child::isWithin)) {
                    left.add(child);
                }
                return new Place(child, "", "", false);
            }
            place = place == null ? placeOf(child, own) : place;
            place.attributes.addAll(own.keySet());
            place.seen.clear();
            return place;
        }

        private Place placeOf(XmlShape child, Map<String, String> own) {
            String attribute = child.key();
            int number = seen.merge(child.name, 1, Integer::sum);
            String step = attribute != null
                    ? child.name + "[@" + attribute + "='" + own.get(attribute) + "']"
                    : child.repeats() ? child.name + "[" + number + "]" : child.name;
            String label = attribute == null
                    ? child.name + (number > 1 ? "_" + number : "")
                    : (shape.children().size() > 1 ? child.name + "_" : "") + own.get(attribute);
            Place place = children.computeIfAbsent(
                    step,
                    absent -> new Place(
                            child,
                            path + step + "/",
                            prefix + (label.isBlank() ? child.name : label) + "_",
                            readsRepeats));
            place.key = attribute;
            return place;
        }

        @Override
        public void end(boolean hasOwnText, boolean hasChildren) {
            hasText |= hasOwnText;
        }

        /** Adds the name of each value, under its path. */
        void addTo(Map<String, String> names) {
            boolean isAnchor = anchors.containsKey(shape);
            List<String> kept = attributes.stream()
                    .filter(attribute -> shape.attributes.contains(attribute) && !attribute.equals(key))
                    .toList();
            if (hasText || (kept.isEmpty() && children.isEmpty() && (!isAnchor || shape.equals(rows)))) {
                boolean isWhole = !shape.holdsElements && (!isAnchor || shape.equals(rows));
                names.put(
                        !isWhole ? path + "text()" : path.isEmpty() ? "." : path.substring(0, path.length() - 1),
                        prefix.isEmpty() ? shape.name : prefix.substring(0, prefix.length() - 1));
            }
            kept.forEach(attribute -> names.put(path + "@" + attribute, prefix + attribute.replace(':', '_')));
            if (!shape.parts().isEmpty()) {
                children.values().forEach(child -> child.addTo(names));
            }
        }
    }
}
