package dev.tributary.excel.cells;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import java.nio.channels.ClosedByInterruptException;
import java.util.Objects;

/** The ways in which a file is not a workbook that can be read. */
public final class Unreadable {
    private Unreadable() {}

    public static RunFailure damaged(String shown, String detail) {
        return because(
                shown,
                "this workbook is damaged: " + detail + ". Get a new copy, or open it in Excel and save it again.");
    }

    /** For the complaint of a library. */
    public static RunFailure damaged(String shown, Exception complaint) {
        if (complaint instanceof RunFailure own) {
            return own;
        }
        if (complaint instanceof ClosedByInterruptException) {
            return RunFailure.cancelled();
        }
        String detail = Objects.requireNonNullElse(complaint.getMessage(), "it is not laid out as a workbook is");
        return damaged(shown, detail.lines().findFirst().orElse("").replaceFirst("[. ]*$", ""));
    }

    public static RunFailure truncated(String shown) {
        return because(
                shown,
                "this workbook is truncated: its end is missing. Copy it again, or wait until it has been written in full.");
    }

    public static RunFailure encrypted(String shown) {
        return because(
                shown,
                "this workbook is encrypted, with a password or a sensitivity label. Save a copy without that protection.");
    }

    public static RunFailure otherDocument(String shown) {
        return because(shown, "this is another kind of Office document, not a workbook. Check the path.");
    }

    public static RunFailure because(String shown, String reason) {
        return RunFailure.data(Position.of(shown), reason);
    }
}
