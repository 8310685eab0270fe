package dev.tributary.bench.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Locale;

/** The fields of an order, for the peers that are written in Java. It spares their start-up the generators. */
public enum OrderField {
    ORDER_ID,
    CUSTOMER_ID,
    PRODUCT_ID,
    ORDER_DATE,
    QUANTITY,
    AMOUNT,
    STATUS,
    NOTE;

    public String header() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The value as a number, date or string. Text that does not fit the type throws. */
    public Object parse(String text) {
        return switch (this) {
            case ORDER_ID -> Long.valueOf(text);
            case CUSTOMER_ID, PRODUCT_ID, QUANTITY -> Integer.valueOf(text);
            case AMOUNT ->
                new BigDecimal(text, new MathContext(12, RoundingMode.UNNECESSARY))
                        .setScale(2, RoundingMode.UNNECESSARY);
            case ORDER_DATE -> LocalDate.parse(text);
            case STATUS, NOTE -> text;
        };
    }
}
