package dev.tributary.tools.init;

import dev.tributary.plan.Glob;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What quotes and backslashes mean in a delimited file, as the attributes of its source. */
record Quoting(@Nullable String quote, @Nullable String escape) {
    static final int HEAD = 1 << 20;
    private static final Pattern QUOTED_FIELD = Pattern.compile("(?m)(^|[,;|\t])\"[^\"\n]*+\"([,;|\t]|$)");
    private static final Pattern IN_APOSTROPHES = Pattern.compile("(?m)(^|[,;|\t])'[^'\n]*+'([,;|\t]|$)");
    private static final Pattern NULL_FIELD = Pattern.compile("(?m)(^|[,;|\t])\\\\N([,;|\t]|$)");
    private static final Pattern ONLY_MYSQL = Pattern.compile("\\\\(0(?![0-7])|[Z\t\n,;\"])");

    /** Apostrophes are the quotes if they are round fields in most lines, and quotation marks are round none. */
    static Quoting usualIn(Glob.Match file) {
        String head = FileKind.startOf(file, HEAD);
        long lines = head.lines().count();
        boolean hasMany = 2 * head.lines().filter(IN_APOSTROPHES.asPredicate()).count() > lines;
        return new Quoting(hasMany && !QUOTED_FIELD.matcher(head).find() && !head.contains(", '") ? "'" : null, null);
    }

    /** Those to try, likeliest first, on a file of which the usual reading has this complaint. */
    static List<Quoting> after(String complaint, Glob.Match file) {
        String head = FileKind.startOf(file, HEAD);
        // A few quoted words in a long file are part of its text.
        boolean hasQuotes =
                20 * QUOTED_FIELD.matcher(head).results().count() > head.lines().count();
        if (complaint.contains("escape=")) {
            Quoting export = new Quoting(
                    hasQuotes ? "\"" : "none",
                    hasQuotes || ONLY_MYSQL.matcher(head.replace("\\\\", "")).find() ? "mysql" : "postgresql");
            return NULL_FIELD.matcher(head).find()
                    ? List.of(export)
                    : List.of(new Quoting(null, "none"), export, new Quoting("\"", "mysql"));
        }
        if (!complaint.contains("quote=")) {
            return List.of();
        }
        return List.of(new Quoting(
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
