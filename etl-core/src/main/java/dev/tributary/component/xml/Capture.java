package dev.tributary.component.xml;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.component.xml.parse.XmlEvents;
import dev.tributary.diagnostic.Wording;
import org.jspecify.annotations.Nullable;

/** The value of one column within the element that its path starts from. */
final class Capture {
    final int column;
    final ColumnPath path;
    final Utf8Buffer text = new Utf8Buffer(64);
    private final boolean isText;

    /** The nodes that the path has matched within that element. */
    int matches;

    /** The depth of the element whose text is being read; 0 if there is none. */
    int depth;

    int characters;
    boolean isNil;
    boolean hasElements;
    boolean wasFound;
    private boolean hasOwnText;

    Capture(int column, ColumnPath path, boolean isText) {
        this.column = column;
        this.path = path;
        this.isText = isText;
    }

    void begin(int elementDepth, boolean nil) {
        matches++;
        depth = elementDepth;
        isNil = nil;
        text.clear();
        characters = 0;
        hasElements = false;
        hasOwnText = false;
        wasFound = true;
    }

    void append(XmlEvents xml, int atDepth) {
        if (atDepth == depth || !path.ownTextOnly()) {
            int from = text.length();
            characters += xml.appendText(text);
            for (int at = from; isText && atDepth == depth && !hasOwnText && at < text.length(); at++) {
                hasOwnText = (text.bytes()[at] & 0xFF) > ' ';
            }
        }
    }

    boolean isComplete() {
        return matches > 0 && depth == 0;
    }

    /** Why there is no one value, or null. Prose may have markup in it, but other elements' text is never run together. */
    @Nullable
    String trouble() {
        if (matches > 1) {
            return Wording.quoted(path.written())
                    + " matches more than one node (from can pick one, like phone[1] or phone[@type='home'])";
        }
        if (hasElements && !hasOwnText && !path.ownTextOnly()) {
            return Wording.quoted(path.written()) + " holds elements and not a value (from can name one of them)";
        }
        return null;
    }
}
