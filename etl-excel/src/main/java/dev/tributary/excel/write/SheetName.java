package dev.tributary.excel.write;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.Expanded;
import org.apache.poi.ss.util.WorkbookUtil;

/** A name that Excel allows a sheet. */
public record SheetName(String text) {

    public static SheetName parse(Expanded name) {
        String text = name.text();
        boolean isAllowed = WorkbookUtil.createSafeSheetName(text).equals(text)
                && !text.isBlank()
                && !text.equalsIgnoreCase("History")
                && text.chars().allMatch(letter -> letter >= ' ');
        if (name.isKnown() && !isAllowed) {
            throw new Mistake(
                    "Excel does not allow that name. Use 1 to 31 characters, without \\ / ? * [ ] : or an apostrophe at either end, and not History.");
        }
        return new SheetName(text);
    }
}
