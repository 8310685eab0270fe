package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;

/** Turns SSIS's dispositions, which are for each column, into {@code on-error} and the error output. */
record Errors(ComponentConverter owner) {
    private static final String FAIL = "FailComponent";
    private static final String IGNORE = "IgnoreFailure";
    private static final String REDIRECT = "RedirectRow";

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
    void apply(Tag tag, List<String> dispositions, Feed rows) {
        refuseIf(
                dispositions.contains(IGNORE) && dispositions.contains(REDIRECT),
                "It ignores the errors of some columns and redirects those of others. Make it two components.");
        String mode = dispositions.contains(REDIRECT) ? "redirect" : dispositions.contains(IGNORE) ? "ignore" : "fail";
        if (!mode.equals("fail") && dispositions.contains(FAIL)) {
            owner.note("Some faults stopped SSIS here. on-error=\"" + mode + "\" now covers those too.");
        }
        tag.set("on-error", mode, "fail");
        if (mode.equals("redirect")) {
            give(tag, rows);
        } else {
            giveNone(rows);
        }
    }

    private Dts output() {
        return owner.node.items("outputs").stream()
                .filter(output -> output.is("isErrorOut"))
                .findFirst()
                .orElse(Dts.ABSENT);
    }

    /** Gives an error output that has its columns, and never a row. */
    void giveNone(Feed like) {
        if (owner.flow.hasPath(output())) {
            Feed rows = owner.nothing(like);
            List<Dts> columns = output().items("outputColumns");
            Feed result = rows.plus(columns);
            List<Tag> derived = columns.stream()
                    .map(column -> Tag.column(result.nameOf(column))
                            .text("NULL" + DataType.of(column).cast()))
                    .toList();
            owner.flow.give(output(), result.at(owner.derive(rows, derived).reference()));
        }
    }

    /** Gives the element's error output, with SSIS's columns in place of ours. */
    void give(Tag tag, Feed like) {
        Feed rows = owner.outputOf(tag, "error", like);
        Feed result = owner.node.items("inputs").isEmpty() ? Feed.EMPTY : rows;
        List<Tag> derived = new ArrayList<>();
        for (Dts column : output().items("outputColumns")) {
            int flags = column.number("specialFlags");
            if (owner.flow.hasPath(output()) && (flags != 0 || owner.kind.equals("flatfilesource"))) {
                result = result.plus(column);
                derived.add(
                        Tag.column(result.nameOf(column)).text(flags == 0 ? "error_text" : flags == 1 ? code() : "0"));
                if (flags != 0 && owner.flow.isUsed(column)) {
                    owner.note(
                            "The error column's id is 0, and the error's code is SSIS's usual one. error_column and error_message say more.");
                }
            }
        }
        result = result.at(owner.derive(rows, derived).reference());
        Tag select = new Tag("select").set("columns", Naming.list(result.names()));
        owner.flow.give(output(), derived.isEmpty() ? result : owner.through(select, result));
    }

    private String code() {
        return switch (owner.kind) {
            case "lookup" -> "-1071607778";
            case "flatfilesource" -> "error_code == 'truncation' ? -1071607675 : -1071607676";
            case "dataconvert" -> "-1071607681";
            case "derivedcolumn", "conditionalsplit" -> "-1073450974";
            default -> "-1071607685";
        };
    }
}
