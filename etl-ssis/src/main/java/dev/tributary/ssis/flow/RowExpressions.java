package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Expressions;
import java.util.ArrayList;
import java.util.List;

/** Expressions over the columns of a row. */
final class RowExpressions {
    private RowExpressions() {}

    /** Also sets the tag's locale and collation, if the expression can depend on them. */
    static String translate(Part part, Feed input, Dts holder, Tag tag) {
        List<String> read = new ArrayList<>();
        String computed =
                part.place().takeExpression(part.propertyPrefix() + "[" + holder.name() + "].[FriendlyExpression]");
        if (!computed.isEmpty()) {
            throw new Unconvertible("An expression builds its expression. Write one that reads the variables instead.");
        }
        String text = part.place()
                .expressions()
                .translate(holder.get("Expression", holder.get("FriendlyExpression")), lineage -> {
                    read.add(lineage);
                    return input.nameOf(lineage);
                });
        boolean readsText = text.contains("\"")
                || read.stream()
                        .anyMatch(lineage ->
                                DataType.of(part.flow().origin(lineage)).isText());
        String code = text.replaceAll(Expressions.LITERAL, "\"\"");
        if (readsText && code.matches("(?s).*[<>](?!=?\\s*-?\\d).*")) {
            tag.set("collation", Codes.collation(part.localeId(), 0));
            Combinations.noteHyphens(part);
        }
        if (readsText && code.matches("(?is).*\\(\\s*DT_(?!W?STR|N?TEXT|BOOL).*")) {
            tag.set("locale", Codes.locale(part.localeId()));
        }
        if (code.matches("(?is).*\\(\\s*DT_(?:W?STR|N?TEXT).*")
                && read.stream().anyMatch(lineage -> hasDecimalComma(part, lineage))) {
            part.place()
                    .note(
                            "SSIS's locale gives a number a decimal comma when it is cast to text. Here it has a point; use FORMAT.");
        }
        return text;
    }

    static boolean hasDecimalComma(Part part, String lineage) {
        DataType type = DataType.of(part.flow().origin(lineage));
        return (type.isFloat() || (type.places() > 0 && type.isDecimal()))
                && Codes.hasDecimalComma(Codes.locale(part.localeId()));
    }
}
