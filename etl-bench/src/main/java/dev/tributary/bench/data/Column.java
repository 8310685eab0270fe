package dev.tributary.bench.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;

/** A column of a generated file, with its type as Tributary spells it. */
public record Column(String name, String type) {
    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** The value as a number, date or string. Text that does not fit the type throws. */
    public Object parse(String text) {
        return switch (type) {
            case "int64" -> Long.valueOf(text);
            case "int32" -> Integer.valueOf(text);
            case "decimal(12,2)" ->
                new BigDecimal(text, new MathContext(12, RoundingMode.UNNECESSARY))
                        .setScale(2, RoundingMode.UNNECESSARY);
            case "date" -> LocalDate.parse(text);
            case "string" -> text;
            default -> throw new IllegalStateException("No peer parses " + type);
        };
    }
}
