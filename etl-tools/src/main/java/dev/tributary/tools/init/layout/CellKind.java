package dev.tributary.tools.init.layout;

import java.util.regex.Pattern;

/** What a cell looks like, in any country, before its column has a type. */
enum CellKind {
    /** Empty, or a mark that stands for no value. A lone percent or currency sign is a unit. */
    NONE("(?![%\\p{Sc}]$)[^\\p{L}\\p{N}]*|n/?a|n\\.a\\.?|nan|null|\\\\N|#[a-z/0]+[!?]?"),
    /** Or a time, or both. */
    DATE("(\\d{1,4}([-/.])\\d\\d?\\2\\d{1,4}|\\d{4}-\\d\\d|\\d\\d?:\\d\\d"
            + "|(\\d\\d?[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[- ]\\d\\d(\\d\\d)?"
            + "|[a-z]{3,9} \\d\\d?, \\d{4})([ T:,][-+\\d:.TZ ]*([ap]m)?( [a-z]{3,4})?)?"),
    NUMBER("[-+(\\u2212]?\\p{Sc}? ?[-+]?[.,]?\\d[-+\\d.,:/' \\u00A0]*(e[-+]?\\d+)?[%)\\p{Sc}]?"),
    WORD(".*");

    private final Pattern pattern;

    CellKind(String pattern) {
        this.pattern = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    static CellKind of(String cell) {
        for (CellKind kind : values()) {
            if (kind.pattern.matcher(cell).matches()) {
                return kind;
            }
        }
        return WORD;
    }

    boolean isValue() {
        return this == DATE || this == NUMBER;
    }
}
