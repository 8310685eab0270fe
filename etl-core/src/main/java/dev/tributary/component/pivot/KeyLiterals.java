package dev.tributary.component.pivot;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.Keys;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The keys that a package writes out, read as the type of their column. Equal ones share a slot. */
final class KeyLiterals {
    private final KeyEncoder encoder;
    private final Vector values;
    private final Vector encoded;

    /** The first literal of each slot, in key order. */
    private final int[] slots;

    KeyLiterals(Column column, Collation collation, List<String> texts) {
        TextParser parser = new TextParser(column.type(), TextStyle.PLAIN);
        VectorBuilder parsed = new VectorBuilder(texts.size());
        List<String> mistakes = new ArrayList<>();
        for (String text : texts) {
            try {
                parser.append(text, parsed);
            } catch (BadValue bad) {
                mistakes.add("the key " + bad.about(text) + ". Give its <column> a key=\"...\" that suits "
                        + column.name() + ".");
            }
        }
        Mistake.throwIfAny(mistakes);
        values = parsed.build();
        Schema one = new Schema(List.of(column));
        encoder = new KeyEncoder(one, new Ordering(List.of(Ordering.Key.of(one, 0, false, collation))));
        encoded = encode(values);
        Set<Integer> firsts = new TreeSet<>((left, right) -> Keys.compare(encoded, left, encoded, right));
        IntStream.range(0, texts.size()).forEach(firsts::add);
        slots = firsts.stream().mapToInt(Integer::intValue).toArray();
    }

    Vector values() {
        return values;
    }

    int slotCount() {
        return slots.length;
    }

    int slotOfLiteral(int literal) {
        return slotOf(encoded, literal);
    }

    Vector encode(Vector keys) {
        return encoder.encode(new Batch(keys.size(), keys));
    }

    /** The slot of an encoded key, or -1. */
    int slotOf(Vector keys, int row) {
        int low = 0;
        int high = slots.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Keys.compare(keys, row, encoded, slots[middle]);
            if (order == 0) {
                return middle;
            }
            low = order > 0 ? middle + 1 : low;
            high = order < 0 ? middle - 1 : high;
        }
        return -1;
    }
}
