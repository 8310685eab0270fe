package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns SSIS's dispositions, which are for each column, into {@code on-error} and the error output. */
final class Errors {
    private static final String FAIL = "FailComponent";
    private static final String IGNORE = "IgnoreFailure";
    private static final String REDIRECT = "RedirectRow";

    private Errors() {}

    static String onError(Dts holder) {
        return holder.get("errorRowDisposition").replaceFirst("^RD_", "");
    }

    static String onTruncation(Dts holder) {
        return holder.get("truncationRowDisposition").replaceFirst("^RD_", "");
    }

    static boolean ignores(Dts holder) {
        return onError(holder).equals(IGNORE);
    }

    /** Empty ones are of faults that cannot happen. */
    static boolean ignoresAll(List<String> dispositions) {
        return dispositions.contains(IGNORE) && !dispositions.contains(FAIL) && !dispositions.contains(REDIRECT);
    }

    static boolean redirects(Dts holder) {
        return onError(holder).equals(REDIRECT);
    }

    /** Whether SSIS cuts text that is too long for the column. */
    static boolean cuts(Dts column, DataType type) {
        return type.isBoundedText() && ignoresTruncation(column);
    }

    static boolean ignoresTruncation(Dts column) {
        return onTruncation(column).equals(IGNORE);
    }

    /** The disposition that matters: text can only be too long, and anything else only wrong. */
    static String ofConversion(Dts column, DataType type) {
        return cuts(column, type) ? "" : type.isText() ? onTruncation(column) : onError(column);
    }

    /** Sets {@code on-error} on an element that has been added, and gives the error output. */
    static void apply(Part part, Tag tag, List<String> dispositions, Feed rows) {
        if (dispositions.contains(IGNORE) && dispositions.contains(REDIRECT)) {
            throw new Unconvertible(
                    "It ignores the errors of some columns and redirects those of others. Make it two components.");
        }
        String mode = dispositions.contains(REDIRECT) ? "redirect" : dispositions.contains(IGNORE) ? "ignore" : "fail";
        if (!mode.equals("fail") && dispositions.contains(FAIL)) {
            part.place().note("Some faults stopped SSIS here. on-error=\"" + mode + "\" now covers those too.");
        }
        tag.set("on-error", mode, "fail");
        if (mode.equals("redirect")) {
            give(part, rows.at(part.side(tag, "error")), true);
        } else {
            giveNone(part, rows);
        }
    }

    static void giveNone(Part part, Feed rows) {
        if (part.flow().hasPath(part.errorOutput())) {
            give(part, part.nothing(rows), false);
        }
    }

    static void give(Part part, Feed rows, boolean isReal) {
        boolean isSource = part.node().items("inputs").isEmpty();
        Feed result = isReal && isSource ? Feed.empty().at(rows.reference()) : rows;
        List<String> own = result.names();
        List<Tag> derived = new ArrayList<>();
        for (Dts column : part.errorOutput().items("outputColumns")) {
            int flags = column.number("specialFlags");
            boolean isRawRow = flags == 0 && Components.kind(part.node()).equals("flatfilesource");
            if (part.flow().hasPath(part.errorOutput()) && (flags != 0 || isRawRow || !isReal)) {
                result = result.plus(column);
                String value = !isReal
                        ? "NULL" + DataType.of(column).cast()
                        : isRawRow ? "error_text" : flags == 1 ? code(part) : "0";
                derived.add(Tag.column(result.nameOf(column)).text(value));
                if (isReal && flags != 0 && part.flow().isUsed(column)) {
                    part.place()
                            .note(
                                    "The error column's id is 0, and the error's code is SSIS's usual one. error_column and error_message say more.");
                }
            }
        }
        String reference = part.derive(rows, derived).reference();
        if (isReal && !derived.isEmpty()) {
            List<String> kept = Stream.concat(own.stream(), derived.stream().map(column -> column.get("name")))
                    .toList();
            reference = part.help(new Tag("select").set("columns", Names.list(kept)), result.at(reference));
        }
        part.flow().give(part.errorOutput(), result.at(reference));
    }

    private static String code(Part part) {
        return switch (Components.kind(part.node())) {
            case "lookup" -> "-1071607778";
            case "flatfilesource" -> "error_code == 'truncation' ? -1071607675 : -1071607676";
            case "dataconvert" -> "-1071607681";
            case "derivedcolumn", "conditionalsplit" -> "-1073450974";
            default -> "-1071607685";
        };
    }
}
