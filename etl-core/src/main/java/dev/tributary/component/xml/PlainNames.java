package dev.tributary.component.xml;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tributary.data.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** Reads the names of {@link PlainXml}, and knows their namespaces. */
final class PlainNames {

    private static final boolean[] IN_NAME = new boolean[256];

    static {
        for (int letter = 0; letter < 0x80; letter++) {
            IN_NAME[letter] = Character.isLetterOrDigit(letter) || "_:.-".indexOf(letter) >= 0;
        }
    }

    private final PlainText text;
    private final Map<String, Spelling> known = new HashMap<>();
    private @Nullable Spelling last;
    private final List<Binding> bindings = new ArrayList<>(List.of(new Binding("xml", XMLConstants.XML_NS_URI, 0)));

    /** A name, and a place where it stands. */
    static final class Spelling {
        final XmlName name;
        /** Whether it has nothing to do with namespaces. */
        final boolean isPlain;

        private final int start;
        private final int length;
        /** The names that have come next, the latest first. Rows repeat their names, so one of these is usually right. */
        private final @Nullable Spelling[] followers = new Spelling[4];

        private Spelling(String whole, int start) {
            int colon = whole.indexOf(':');
            String local = whole.substring(colon + 1);
            PlainXml.require(beginsName(whole) && beginsName(local) && local.indexOf(':') < 0);
            name = new XmlName(whole.substring(0, Math.max(0, colon)), local, local);
            isPlain = colon < 0 && !whole.equals("xmlns");
            this.start = start;
            length = whole.length();
        }
    }

    private record Binding(String prefix, String namespace, int depth) {}

    PlainNames(PlainText text) {
        this.text = text;
    }

    Spelling read() {
        Spelling found = last == null ? null : guess(last.followers);
        last = found == null ? lookUp() : found;
        text.at += last.length;
        return last;
    }

    /** Moves past the name in an end tag. */
    void expect(Spelling spelling) {
        PlainXml.require(isNext(spelling));
        text.at += spelling.length;
    }

    private @Nullable Spelling guess(@Nullable Spelling[] candidates) {
        for (Spelling candidate : candidates) {
            if (candidate != null && isNext(candidate) && !IN_NAME[text.bytes[text.at + candidate.length] & 0xFF]) {
                return candidate;
            }
        }
        return null;
    }

    private boolean isNext(Spelling spelling) {
        byte[] bytes = text.bytes;
        int done = 0;
        for (; done + Long.BYTES <= spelling.length; done += Long.BYTES) {
            if (Words.get(bytes, text.at + done) != Words.get(bytes, spelling.start + done)) {
                return false;
            }
        }
        long difference = Words.get(bytes, text.at + done) ^ Words.get(bytes, spelling.start + done);
        return (difference & Words.mask(spelling.length - done)) == 0;
    }

    private Spelling lookUp() {
        int end = text.at;
        while (IN_NAME[text.bytes[end] & 0xFF]) {
            end++;
        }
        Spelling spelling = known.computeIfAbsent(
                new String(text.bytes, text.at, end - text.at, US_ASCII), whole -> new Spelling(whole, text.at));
        if (last != null) {
            System.arraycopy(last.followers, 0, last.followers, 1, last.followers.length - 1);
            last.followers[0] = spelling;
        }
        return spelling;
    }

    private static boolean beginsName(String name) {
        return !name.isEmpty() && name.charAt(0) > ':';
    }

    static boolean isDeclaration(XmlName attribute) {
        return (attribute.prefix().isEmpty() ? attribute.local() : attribute.prefix()).equals("xmlns");
    }

    void declare(XmlName attribute, String namespace, int depth) {
        PlainXml.require(
                !namespace.equals(XMLConstants.XML_NS_URI) && !namespace.equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI));
        if (!attribute.prefix().isEmpty()) {
            PlainXml.require(!namespace.isEmpty() && !attribute.local().startsWith("xml"));
            bindings.add(new Binding(attribute.local(), namespace, depth));
        }
    }

    /** Forgets what an element declared. */
    void leave(int depth) {
        while (bindings.size() > 1 && bindings.get(bindings.size() - 1).depth == depth) {
            bindings.remove(bindings.size() - 1);
        }
    }

    String namespaceOf(XmlName prefixed) {
        int index = bindings.size() - 1;
        while (!bindings.get(index).prefix.equals(prefixed.prefix())) {
            PlainXml.require(--index >= 0);
        }
        return bindings.get(index).namespace;
    }
}
