package dev.tributary.statestore;

import dev.tributary.diagnostic.Mistake;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** State as the user names it: {@code orders}, {@code orders[eu]} or {@code sales/nightly:orders}. */
record StateSelector(String text) {
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([^=\\[]+(?:\\[.*?])?)=(.*)");

    /** What stands on the two sides of an option's {@code =}. */
    record Assignment(StateSelector name, String value) {}

    static Assignment assignment(String text, String option, String form) {
        Matcher parts = ASSIGNMENT.matcher(text);
        if (!parts.matches()) {
            throw new Mistake(option + " takes " + form + ", not \"" + text + "\".");
        }
        return new Assignment(new StateSelector(parts.group(1)), parts.group(2));
    }

    /** Null if it is not for that element, and empty if it is for all its instances. */
    @Nullable
    String instanceOf(String packageName, String element) {
        String name = text;
        for (int colon = text.indexOf(':'); colon > 0; colon = text.indexOf(':', colon + 1)) {
            if (pathOf(packageName).endsWith(pathOf(text.substring(0, colon)))) {
                name = text.substring(colon + 1);
            }
        }
        if (name.equals(element)) {
            return "";
        }
        return name.startsWith(element + "[") && name.endsWith("]")
                ? name.substring(element.length() + 1, name.length() - 1)
                : null;
    }

    boolean matches(StateHead.Owner stored) {
        String instance = instanceOf(stored.packageName(), stored.element());
        return instance != null && (instance.isEmpty() || instance.equals(stored.instance()));
    }

    private static String pathOf(String packageName) {
        return "/" + packageName.replace('\\', '/').replaceFirst("(?i)\\.xml$", "");
    }
}
