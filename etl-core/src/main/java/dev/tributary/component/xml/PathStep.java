package dev.tributary.component.xml;

import dev.tributary.component.xml.parse.XmlEvents;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One step of a path: an element or an attribute, by its local name.
 *
 * @param position which of the elements with that name, from 1; 0 for all
 * @param testedAttribute an attribute that the element must have, with {@code testedValue}
 */
record PathStep(
        String name,
        boolean isAttribute,
        boolean ignoresCase,
        int position,
        @Nullable String testedAttribute,
        String testedValue) {
    static final String ANY = "*";

    private static final String NAME =
            "(?:[\\p{L}_][\\p{L}\\p{M}\\p{N}_.-]*:)?[\\p{L}_][\\p{L}\\p{M}\\p{N}_.\\u00B7-]*";
    private static final Pattern SYNTAX = Pattern.compile("@(" + NAME + ")|(\\*|" + NAME
            + ")(?:\\[ *(?:([1-9]\\d{0,8})|@(" + NAME + ") *= *('[^']*'|\"[^\"]*\")) *])?");

    static PathStep named(String name, boolean isAttribute, boolean ignoresCase) {
        return new PathStep(name, isAttribute, ignoresCase, 0, null, "");
    }

    static PathStep parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new Mistake((text.isEmpty()
                            ? "a path names every element on the way, with one / between them"
                            : Wording.quoted(text) + " is not a step of a path")
                    + ". Write steps like order, @id, phone[2] or phone[@type='home'].");
        }
        if (parts.group(1) != null) {
            return named(local(parts.group(1)), true, false);
        }
        String tested = parts.group(4);
        return new PathStep(
                local(parts.group(2)),
                false,
                false,
                parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)),
                tested == null ? null : local(tested),
                tested == null ? "" : parts.group(5).substring(1, parts.group(5).length() - 1));
    }

    private static String local(String name) {
        return name.startsWith("xsi:") ? name : name.substring(name.indexOf(':') + 1);
    }

    boolean hasName(String found) {
        return name.equals(ANY) || (ignoresCase ? name.equalsIgnoreCase(found) : name.equals(found));
    }

    boolean passesTest(XmlEvents element) {
        for (int index = 0; testedAttribute != null && index < element.attributeCount(); index++) {
            if (element.attribute(index).inPaths().equals(testedAttribute)
                    && element.attributeValue(index).equals(testedValue)) {
                return true;
            }
        }
        return testedAttribute == null;
    }

    @Override
    public String toString() {
        return isAttribute ? "@" + name : name;
    }
}
