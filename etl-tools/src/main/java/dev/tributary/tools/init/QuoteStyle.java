package dev.tributary.tools.init;

import dev.tributary.storage.StoredFile;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What quotes and backslashes mean in a delimited file, as the attributes of its source. */
record QuoteStyle(@Nullable String quote, @Nullable String escape) {
    static final int HEAD = 1 << 20;
    private static final Pattern QUOTED_FIELD = Pattern.compile("(?m)(^|[,;|\t])\"[^\"\n]*+\"([,;|\t]|$)");
    private static final Pattern IN_APOSTROPHES = Pattern.compile("(?m)(^|[,;|\t])'[^'\n]*+'([,;|\t]|$)");
    private static final Pattern NULL_FIELD = Pattern.compile("(?m)(^|[,;|\t])\\\\N([,;|\t]|$)");
    private static final Pattern ONLY_MYSQL = Pattern.compile("\\\\(0(?![0-7])|[Z\t\n,;\"])");

    /** Apostrophes are the quotes if they are round fields in most lines, and quotation marks are round none. */
    static QuoteStyle usualIn(StoredFile file) {
        String head = FileKind.startOf(file, HEAD);
        long lines = head.lines().count();
        boolean hasMany = 2 * head.lines().filter(IN_APOSTROPHES.asPredicate()).count() > lines;
        return new QuoteStyle(
                hasMany && !QUOTED_FIELD.matcher(head).find() && !head.contains(", '") ? "'" : null, null);
    }

    /** Those to try, likeliest first, on a file of which the usual reading has this complaint. */
    static List<QuoteStyle> after(String complaint, StoredFile file) {
        String head = FileKind.startOf(file, HEAD);
        // A few quoted words in a long file are part of its text.
        boolean hasQuotes =
                20 * QUOTED_FIELD.matcher(head).results().count() > head.lines().count();
        if (complaint.contains("escape=")) {
            QuoteStyle export = new QuoteStyle(
                    hasQuotes ? "\"" : "none",
                    hasQuotes || ONLY_MYSQL.matcher(head.replace("\\\\", "")).find() ? "mysql" : "postgresql");
            return NULL_FIELD.matcher(head).find()
                    ? List.of(export)
                    : List.of(new QuoteStyle(null, "none"), export, new QuoteStyle("\"", "mysql"));
        }
        if (!complaint.contains("quote=")) {
            return List.of();
        }
        return List.of(new QuoteStyle(
                hasQuotes || (complaint.contains("one value") && !head.contains("\t")) ? "\"" : "none", null));
    }

    boolean isExport() {
        return escape != null && !escape.equals("none");
    }

    Draft applyTo(Draft draft) {
        if (isExport()) {
            draft.remarks.add("Its backslashes are read as the escapes of a database's export.");
        } else if (quote != null && !quote.equals("'")) {
            draft.remarks.add("Some of its quotes do not pair up within a line, and are read as "
                    + (quote.equals("none") ? "ordinary text." : "holding a value of several lines."));
        }
        return draft.set("quote", quote).set("escape", escape);
    }
}
