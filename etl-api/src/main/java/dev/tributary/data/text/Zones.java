package dev.tributary.data.text;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a package says that names of zones mean, as in {@code BST=+01:00, IST=+05:30}. Others have their usual meaning. */
public final class Zones {
    public static final Zones USUAL = new Zones(Map.of());
    public static final String DOC =
            "What the [names of zones](guides/text-files.md#zones) in the text mean, such as `BST=+01:00, IST=+05:30`.";

    private final Map<String, ZoneId> declared;

    private Zones(Map<String, ZoneId> declared) {
        this.declared = declared;
    }

    public static Zones parse(String written) {
        Map<String, ZoneId> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String pair : written.split(",", -1)) {
            String[] sides = pair.split("=", -1);
            if (sides.length != 2 || sides[0].isBlank()) {
                throw new Mistake("each zone is a name and its meaning. Write them like BST=+01:00, IST=+05:30.");
            }
            if (declared.put(sides[0].strip(), USUAL.named(sides[1].strip())) != null) {
                throw new Mistake("it has " + sides[0].strip() + " twice. Remove one.");
            }
        }
        return new Zones(declared);
    }

    /** A zone that a package names: a region, an offset or an abbreviation. */
    public ZoneId named(String name) {
        ZoneId zone = find(name);
        if (zone != null) {
            return zone;
        }
        String meanings = meaningsOf(name);
        throw new Mistake(
                meanings != null
                        ? "the zone " + name + " may be " + meanings
                                + ". Write the offset, or a region such as Europe/London."
                        : "there is no zone " + Wording.quoted(name)
                                + ". Use one such as UTC, Europe/Berlin or +05:30.");
    }

    /** Null unless it is declared, an abbreviation with one meaning, an offset or a region. */
    @Nullable
    ZoneId find(String name) {
        ZoneId zone = declared.get(name);
        try {
            return zone != null ? zone : ZoneId.of(ZoneNames.ABBREVIATIONS.getOrDefault(name, name));
        } catch (DateTimeException unknown) {
            return null;
        }
    }

    /** Null unless it is undeclared, and has another meaning than its usual one in the country of {@code locale}. */
    @Nullable
    String localMeaningsOf(String name, @Nullable Locale locale) {
        return locale == null || declared.containsKey(name)
                ? null
                : ZoneNames.LOCAL.get(locale.getCountry() + " " + name.toUpperCase(Locale.ROOT));
    }

    /** Null unless it is an abbreviation with several. */
    static @Nullable String meaningsOf(String name) {
        return ZoneNames.AMBIGUOUS.get(name.toUpperCase(Locale.ROOT));
    }
}
