package dev.tributary.diagnostic;

/** One value that does not fit. It has no stack trace, since a file may hold millions. */
public final class BadValue extends Exception {
    private final ErrorCode code;
    private final String reason;

    /** The reason continues a sentence that begins with the value: "is not a date". */
    public BadValue(ErrorCode code, String reason) {
        super(reason, null, false, false);
        this.code = code;
        this.reason = reason;
    }

    public ErrorCode code() {
        return code;
    }

    public String about(String value) {
        return Wording.quoted(value) + " " + reason;
    }
}
