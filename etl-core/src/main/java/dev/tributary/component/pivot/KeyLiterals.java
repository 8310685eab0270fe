package dev.tributary.component.pivot;

import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.expression.eval.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The keys that a package writes out, read as the type of their column. Equal ones share a slot. */
final class KeyLiterals {
    final KeySet slots;
    final Vector values;

    /** The slot of each, as they are written. */
    final int[] slotOf;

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
        slots = new KeySet(column.type(), collation, List.of(values));
        Vector encoded = slots.encode(values);
        slotOf = IntStream.range(0, texts.size())
                .map(row -> slots.indexOf(encoded, row))
                .toArray();
    }
}
