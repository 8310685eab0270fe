package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.value.Ticks;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in any of a few formats, of which no two read one text differently. */
final class LayoutScanner extends Scanner {
    private final Type type;
    private final Locale locale;
    private final Supplier<List<String>> formats;

    /** Made when first needed, since most files have only ISO dates and a locale is slow to load. */
    private volatile DateLayout @Nullable [] layouts;

    /** The one that read the last value. Threads may race for it, and any index is right. */
    private int likeliest;

    LayoutScanner(Type type, Locale locale, Supplier<List<String>> formats) {
        this.type = type;
        this.locale = locale;
        this.formats = formats;
    }

    @Override
    Spelling append(byte[] text, int from, int to, VectorBuilder out) {
        DateLayout[] all = layouts();
        for (int tried = 0, index = likeliest; tried < all.length; tried++, index = (index + 1) % all.length) {
            long ticks = all[index].read(text, from, to);
            if (ticks != DateLayout.UNREAD) {
                if (tried > 0) {
                    likeliest = index;
                }
                out.appendLong(type.kind() == Type.Kind.DATE ? ticks / Ticks.PER_DAY : ticks);
                return Spelling.OTHER;
            }
        }
        return Spelling.UNKNOWN;
    }

    private DateLayout[] layouts() {
        DateLayout[] known = layouts;
        if (known == null) {
            known = formats.get().stream()
                    .map(format -> DateLayout.of(format, locale))
                    .filter(layout -> layout != null && layout.canRead(type))
                    .toArray(DateLayout[]::new);
            layouts = known;
        }
        return known;
    }
}
