package dev.tributary.tools.init.columns;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries one type on a column's text, with the parser and the formatter that a run would use. */
final class TypeCandidate {
    final Type type;
    boolean ambiguous;
    private final TextParser parser;
    private final TextFormatter formatter;
    private final boolean mayRespell;
    private long fitting;
    private long misfits;
    private @Nullable String misfit;
    private @Nullable String respelt;

    /** Unless it {@code mayRespell}, the candidate ends at a value that would be written in another way. */
    TypeCandidate(Type type, TextStyle style, boolean mayRespell) {
        this.type = type;
        this.mayRespell = mayRespell;
        parser = new TextParser(type, style);
        formatter = TextFormatter.of(type);
    }

    void add(Vector text) {
        if (misfit != null || (respelt != null && !mayRespell)) {
            return;
        }
        List<RowFault> faults = new ArrayList<>();
        Vector values = parser.parse(text, 0, faults);
        if (!faults.isEmpty()) {
            misfit = text.getString(faults.get(0).row());
            misfits = faults.size();
            ambiguous = faults.stream().allMatch(fault -> fault.code() == ErrorCode.AMBIGUOUS);
        }
        Vector written = formatter.format(values);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                fitting++;
                if (respelt == null && !isSame(text, written, row)) {
                    respelt = Wording.quoted(text.getString(row)) + " would become " + written.getString(row);
                }
            }
        }
    }

    private static boolean isSame(Vector text, Vector written, int row) {
        long bare = Blanks.strip(text.bytes(), text.getLong(row));
        int from = Vector.startOf(bare);
        int start = written.start(row);
        return Arrays.equals(
                text.bytes(), from, from + Vector.lengthOf(bare), written.bytes(), start, start + written.length(row));
    }

    boolean readsAll() {
        return misfit == null;
    }

    /** Whether every value comes out as it went in. */
    boolean keepsAll() {
        return misfit == null && respelt == null;
    }

    /** Why a column that looks like this type is text, and what to set; null if it does not look like it. */
    @Nullable
    String advice() {
        String set = "set type=\"" + type + "\"";
        if (misfit == null) {
            return respelt == null ? null : "Text, since " + respelt + ". If that is fine, " + set + ".";
        }
        String value = Wording.quoted(misfit);
        if (ambiguous && misfit.strip().matches("(?s)\\d\\d?[-/. ]+\\w+[-/. ]+\\d\\d(\\D.*)?") && !type.isNumber()) {
            return "Text, since " + value + " has a year of two digits. To read it, " + set
                    + " and its format, such as "
                    + (type.equals(Type.DATE) ? "d/M/yy or M/d/yy." : "d/M/yy H:mm or M/d/yy H:mm.");
        }
        if (ambiguous) {
            return adviceOnCountry(misfit, type);
        }
        return fitting > misfits && respelt == null
                ? "Text, since " + value + " is not " + type.withArticle() + ". If it stands for no value, " + set
                        + ", and null on the source."
                : null;
    }

    static String adviceOnCountry(String value, Type type) {
        return "Text, since " + Wording.quoted(value) + " depends on its writer's country. To read it, set type=\""
                + type
                + "\", and locale on the source: "
                + (type.isExactNumber()
                        ? "en-US for 1,234.5 or de-DE for 1.234,5."
                        : "en-GB or de-DE if the day comes first, en-US if the month does. Or set format here.");
    }
}
