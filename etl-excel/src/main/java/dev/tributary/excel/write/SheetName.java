package dev.tributary.excel.write;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Expanded;

/** A name that Excel allows a sheet. */
public record SheetName(String text) {
    private static final int LONGEST = 31;

    public static SheetName parse(Expanded name) {
        String text = name.text();
        if (name.isKnown()
                && (text.isBlank()
                        || text.length() > LONGEST
                        || text.startsWith("'")
                        || text.endsWith("'")
                        || text.equalsIgnoreCase("History")
                        || text.chars().anyMatch(letter -> letter < ' ' || "\\/?*[]:".indexOf(letter) >= 0))) {
            throw new Mistake("Excel does not allow that name. Use 1 to " + LONGEST
                    + " characters, without \\ / ? * [ ] : or an apostrophe at either end, and not History.");
        }
        return new SheetName(text);
    }
}
