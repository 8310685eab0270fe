package dev.tributary.data;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.IllformedLocaleException;
import com.ibm.icu.util.ULocale;
import dev.tributary.diagnostic.Mistake;
import java.util.Arrays;

/** A language's order of text, from ICU. */
final class LanguageCollation {
    private final Collator collator;

    LanguageCollation(String tag) {
        collator = Collator.getInstance(ULocale.forLanguageTag(tag));
        // Text that looks the same is the same, whichever way its accents are encoded.
        collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
    }

    /** Refuses a tag that ICU would silently read as no language at all. */
    static String canonicalTag(String tag) {
        try {
            ULocale locale = new ULocale.Builder().setLanguageTag(tag).build();
            if (tag.startsWith("und")
                    || Arrays.asList(ULocale.getISOLanguages()).contains(locale.getLanguage())) {
                Collator.getInstance(locale);
                return locale.toLanguageTag();
            }
        } catch (IllformedLocaleException | IllegalArgumentException | UnsupportedOperationException malformed) {
            throw unknown();
        }
        throw unknown();
    }

    private static Mistake unknown() {
        return new Mistake(
                "there is no such collation. Use binary, ignore-case or a language tag such as de or sv-SE.");
    }

    Vector sortKeys(Vector text) {
        Collator own = collator.cloneAsThawed();
        RawCollationKey key = new RawCollationKey();
        VectorBuilder keys = new VectorBuilder(text.size());
        for (int row = 0; row < text.size(); row++) {
            if (text.isNull(row)) {
                keys.appendNull();
            } else {
                own.getRawCollationKey(text.getString(row), key);
                // Without the zero that ends every key.
                keys.appendBytes(key.bytes, 0, key.size - 1);
            }
        }
        return keys.build();
    }
}
