package dev.tributary.excel.xlsx;

import java.util.List;
import java.util.function.UnaryOperator;

/** What a workbook's {@code calcPr} says of the saved results of its formulas. */
public final class Calculation {
    /**
     * The {@code calcId} of a workbook from which we have removed every result that was out of date. It stands for the
     * version of Excel that last calculated, so Excel replaces it.
     */
    public static final String CLEARED = "1";

    /** That of XlsxWriter, which always asks to be calculated, and saves 0 for each result that it was not given. */
    static final String SAVES_ZEROS = "124519";

    private Calculation() {}

    /** Whether any saved result may be out of date. Libraries that do not calculate save 0, or leave the old one. */
    public static boolean isDue(UnaryOperator<String> attributes) {
        return !attributes.apply("calcId").equals(CLEARED)
                && (List.of("1", "true").contains(attributes.apply("fullCalcOnLoad"))
                        || List.of("0", "false").contains(attributes.apply("calcCompleted")));
    }
}
