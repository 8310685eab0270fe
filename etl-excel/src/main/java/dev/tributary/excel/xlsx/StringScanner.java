package dev.tributary.excel.xlsx;

import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.excel.cells.SharedStrings;
import dev.tributary.runtime.WorkAhead;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Reads shared and inline strings, plain or rich. */
final class StringScanner {
    private static final long ITEM = XmlCursor.nameOf("si");

    /** Ten times what Excel lets a cell hold. */
    private static final int LONGEST_SHARED = 1 << 20;

    private StringScanner() {}

    /** Adds the strings of one chunk each time that it is called, and returns false once there are no more. */
    static BooleanSupplier loader(XmlChunks chunks, SharedStrings into, WorkAhead<Vector> scanning) {
        return () -> {
            for (XmlCursor next; !scanning.isFull() && (next = chunks.next()) != null; ) {
                XmlCursor chunk = next;
                scanning.submit(chunk.limit, () -> scan(chunk));
            }
            if (scanning.isEmpty()) {
                return false;
            }
            Vector strings = scanning.take();
            for (int index = 0; index < strings.size(); index++) {
                into.add(strings.bytes(), strings.getLong(index));
            }
            return true;
        };
    }

    private static Vector scan(XmlCursor xml) {
        xml.requireUtf8();
        VectorBuilder spans = new VectorBuilder(xml.limit / 32);
        for (long name = xml.nextTag(); name != XmlCursor.END; name = xml.nextTag()) {
            if (name == ITEM && !xml.isEndTag()) {
                long string = read(xml);
                if (Vector.lengthOf(string) > LONGEST_SHARED) {
                    throw xml.damaged("a shared string is longer than the limit of 1 MB");
                }
                spans.appendLong(string);
            }
        }
        Vector built = spans.build();
        return built.withSpans(
                IntStream.range(0, built.size()).mapToLong(built::getLong).toArray(), xml.bytes);
    }

    /** Joins the runs of the string whose tag was just named. Formatting and phonetic guides are not part of it. */
    static long read(XmlCursor xml) {
        long joined = 0;
        for (int depth = xml.skipAttributes() ? 1 : 0; depth > 0; ) {
            long name = xml.nextInnerTag();
            if (xml.isEndTag()) {
                depth--;
            } else if (name == 't') {
                joined = join(xml.bytes, joined, xml.elementText());
            } else if (name == 'r') {
                depth += xml.skipAttributes() ? 1 : 0;
            } else {
                xml.skipElement();
            }
        }
        return joined;
    }

    private static long join(byte[] bytes, long before, long run) {
        if (Vector.lengthOf(before) == 0) {
            return run;
        }
        int end = Vector.startOf(before) + Vector.lengthOf(before);
        System.arraycopy(bytes, Vector.startOf(run), bytes, end, Vector.lengthOf(run));
        return Vector.span(Vector.startOf(before), Vector.lengthOf(before) + Vector.lengthOf(run));
    }
}
