package dev.tributary.tools.init.layout;

import dev.tributary.component.xml.XmlOutline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the elements at one path have, over whole files. */
public final class XmlShape implements XmlOutline.Visitor {
    /** The most columns that the repeats of one element become. */
    public static final int MOST_REPEATS = 200;

    /** Attributes that say what an element stands for, as in {@code <field name="city">}. */
    private static final List<String> KEYS = List.of("name", "key", "type", "category", "rel", "lang");

    public final @Nullable XmlShape parent;
    public final String name;
    final Set<String> attributes = new LinkedHashSet<>();
    public long count;

    /** The number of the parent's elements that have one of these. */
    public long parents;

    public long mostInParent;
    boolean hasText;

    /** Whether some hold elements and no text of their own. */
    boolean holdsElements;

    private final Map<String, XmlShape> children = new LinkedHashMap<>();
    private final List<Key> keys = new ArrayList<>();
    private long ownValues;
    private long lastParent = -1;
    private long inParent;

    /** An attribute that every element has so far, with a value that none of its siblings has. */
    private record Key(String attribute, Set<String> all, Set<String> inParent) {}

    public XmlShape(@Nullable XmlShape parent, String name) {
        this.parent = parent;
        this.name = name;
    }

    @Override
    public XmlShape child(String name, Map<String, String> attributes) {
        XmlShape child = childNamed(name);
        child.begin(count, attributes);
        return child;
    }

    XmlShape childNamed(String name) {
        return children.computeIfAbsent(name, absent -> new XmlShape(this, name));
    }

    private void begin(long parentNumber, Map<String, String> own) {
        if (count++ == 0) {
            own.keySet().stream()
                    .filter(attribute -> KEYS.stream().anyMatch(attribute::equalsIgnoreCase))
                    .forEach(attribute -> keys.add(new Key(attribute, new HashSet<>(), new HashSet<>())));
        }
        if (parentNumber != lastParent) {
            lastParent = parentNumber;
            parents++;
            inParent = 0;
            keys.forEach(key -> key.inParent.clear());
        }
        mostInParent = Math.max(mostInParent, ++inParent);
        keys.removeIf(key -> {
            String value = own.get(key.attribute);
            key.all.add(value);
            return value == null || value.contains("'") || !key.inParent.add(value) || key.all.size() > MOST_REPEATS;
        });
        for (String attribute : own.keySet()) {
            if (!attribute.startsWith("xsi:") || attribute.equals("xsi:type")) {
                attributes.add(attribute);
                ownValues++;
            }
        }
    }

    @Override
    public void end(boolean hasOwnText, boolean hasChildren) {
        hasText |= hasOwnText;
        holdsElements |= hasChildren && !hasOwnText;
        ownValues += hasOwnText ? 1 : 0;
    }

    public Collection<XmlShape> children() {
        return children.values();
    }

    /** Those within prose are its markup. */
    public Collection<XmlShape> parts() {
        return hasText && !holdsElements ? List.of() : children();
    }

    public Stream<XmlShape> descendants() {
        return parts().stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }

    /** The attributes and texts of all these elements, at any depth. */
    public long values() {
        return ownValues + parts().stream().mapToLong(XmlShape::values).sum();
    }

    public boolean repeats() {
        return mostInParent > 1;
    }

    /** The attribute that tells siblings apart, unless its values never come again under other parents. */
    @Nullable
    public String key() {
        return keys.stream()
                .filter(key -> repeats() && (parents == 1 || key.all.size() < count))
                .map(Key::attribute)
                .findFirst()
                .orElse(null);
    }

    boolean isWithin(XmlShape other) {
        return equals(other) || (parent != null && parent.isWithin(other));
    }

    public String path() {
        return parent == null ? "" : parent.path() + "/" + name;
    }
}
