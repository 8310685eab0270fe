package dev.tributary.engine;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.diagnostic.Wording;
import dev.tributary.spec.Unexpanded;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value that each parameter has been given, and where it came from, for the log. */
final class GivenValues {
    /** A shorter text would be found in many a value by chance. */
    private static final int TELLING = 4;
    /** The environment is where secrets are kept, under any name. This passes over its flags and folders. */
    private static final Pattern PERHAPS_SECRET = Pattern.compile("(?s)(?!/|[A-Z]:\\\\).{8,}");

    private final Set<String> lines = new LinkedHashSet<>();
    private final Map<String, String> fromOutside = new HashMap<>();
    private final Set<String> unstorable = new HashSet<>();
    /** Texts that are shown by name, the longest first. Maven or a shell may have pasted one into another value. */
    private final Map<String, String> names =
            new TreeMap<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    GivenValues(Request request) {
        request.fallbacks.forEach((name, given) -> noteIfSecret(name, given.text()));
        request.parameters.forEach(this::noteIfSecret);
        request.properties.forEach(this::noteIfSecret);
        request.environment.forEach((name, value) -> {
            if (PERHAPS_SECRET.matcher(value).matches()) {
                names.put(value, "env." + name);
            } else if (!name.matches("(OLD)?PWD")) {
                noteIfSecret("env." + name, value);
            }
        });
    }

    private void noteIfSecret(String name, String value) {
        if (value.length() >= TELLING && Secrets.seemsToBeOne(name, value)) {
            names.put(value, name);
        }
    }

    /** {@code origin} is null for a default. */
    synchronized void add(Position place, PackageFile.Parameter parameter, String value, @Nullable String origin) {
        String shown = value;
        for (Map.Entry<String, String> hidden : names.entrySet()) {
            shown = shown.replace(hidden.getKey(), "${" + hidden.getValue() + "}");
        }
        noteIfSecret(parameter.name(), value);
        boolean isSecret = parameter.secret() || Secrets.seemsToBeOne(parameter.name(), value);
        lines.add(place + " parameter " + parameter.name() + " is " + (isSecret ? "***" : Wording.quoted(shown))
                + ", from " + (origin == null ? "its default" : origin));
        Unexpanded fallback = parameter.fallback();
        if (origin != null || (fallback != null && fallback.text().contains("${env."))) {
            String before = fromOutside.put(parameter.name(), value);
            // A scheduler passes its date through the environment.
            boolean isMasked =
                    !shown.equals(value) && !value.matches("(19|20)\\d\\d-?\\d\\d-?\\d\\d([T _][\\d:.+Z-]+)?");
            if (isSecret || isMasked || (before != null && !before.equals(value))) {
                unstorable.add(parameter.name());
            }
        }
    }

    /** The values from outside that are shown as they are, and are the same for every package. */
    synchronized Map<String, String> storable(Secrets secrets) {
        Map<String, String> values = new TreeMap<>();
        for (Map.Entry<String, String> one : fromOutside.entrySet()) {
            if (!unstorable.contains(one.getKey())
                    && secrets.hide(one.getValue()).equals(one.getValue())) {
                values.put(one.getKey(), one.getValue());
            }
        }
        return values;
    }

    /** Only after validation, which finds the values that connections use as passwords. */
    synchronized void tell(Log log) {
        lines.forEach(log::info);
    }
}
