package dev.tributary.excel.xlsx;

import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Workbook;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what follows a sheet's rows. That is no document by itself, so it is taken a tag at a time. */
final class SheetTail {
    private static final int LONGEST_TAG = 256;
    private static final Pattern REMARK = Pattern.compile("<(?:\\w+:)?(?:mergeCell\\s+ref\\s*=\\s*[\"']([^\"']+)"
            + "|sheetCalcPr\\s+fullCalcOnLoad\\s*=\\s*[\"'][1t])");

    private SheetTail() {}

    static void scan(InputStream tail, Workbook.Remarks remarks) throws IOException {
        StringBuilder tag = new StringBuilder();
        Matcher remark = REMARK.matcher(tag);
        byte[] bytes = new byte[8192];
        for (int count; (count = tail.read(bytes)) >= 0; ) {
            for (int at = 0; at < count; at++) {
                if (bytes[at] == '<') {
                    tag.setLength(0);
                }
                if (tag.length() < LONGEST_TAG) {
                    tag.append((char) bytes[at]);
                    if (bytes[at] == '>' && remark.reset().lookingAt()) {
                        tell(remark, remarks);
                        tag.setLength(0);
                    }
                }
            }
        }
    }

    private static void tell(Matcher remark, Workbook.Remarks remarks) {
        if (remark.group(1) == null) {
            remarks.stale();
            return;
        }
        Area cells = Area.read(remark.group(1));
        if (cells != null) {
            remarks.merged(cells);
        }
    }
}
