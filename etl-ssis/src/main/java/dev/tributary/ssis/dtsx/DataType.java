package dev.tributary.ssis.dtsx;

import java.util.Locale;
import java.util.Map;

/** The type of a column, by the name that it has in a cast without {@code DT_}. */
public record DataType(String kind, int length, int precision, int scale, int codePage) {
    private static final Map<Integer, String> BY_CODE = Codes.table(
            "2 I2 3 I4 4 R4 5 R8 6 CY 7 DATE 8 WSTR 11 BOOL 14 DECIMAL 16 I1 17 UI1 18 UI2 19 UI4 20 I8 21 UI8 64 FILETIME"
                    + " 72 GUID 128 BYTES 129 STR 130 WSTR 131 NUMERIC 133 DBDATE 134 DBTIME 135 DBTIMESTAMP 139 NUMERIC 145 DBTIME2"
                    + " 146 DBTIMESTAMPOFFSET 301 IMAGE 302 TEXT 303 NTEXT 304 DBTIMESTAMP2");

    public static DataType of(Dts column) {
        String kind = column.get("dataType").toUpperCase(Locale.ROOT).replaceFirst("^DT_", "");
        return new DataType(
                kind.matches("\\d{1,3}") ? ofCode(Integer.parseInt(kind)).kind : kind,
                column.number("length"),
                column.number("precision"),
                column.number("scale"),
                column.number("codePage"));
    }

    public static DataType ofCode(int code) {
        return new DataType(BY_CODE.getOrDefault(code, "WSTR"), 0, 0, 0, 0);
    }

    /** The type in a package. */
    public String ours() {
        return switch (kind) {
            case "BOOL" -> "boolean";
            case "I1", "I2", "I4", "UI1", "UI2" -> "int32";
            case "I8", "UI4" -> "int64";
            case "UI8" -> "decimal(20,0)";
            case "R4", "R8" -> "float64";
            case "CY", "DECIMAL", "NUMERIC" -> "decimal(" + digits() + "," + places() + ")";
            case "STR", "WSTR" -> length > 0 ? "string(" + length + ")" : "string";
            case "TEXT", "NTEXT" -> "string";
            case "BYTES", "IMAGE" -> "binary";
            case "DBDATE" -> "date";
            case "DBTIME", "DBTIME2" -> "time";
            case "DATE", "DBTIMESTAMP", "DBTIMESTAMP2", "FILETIME" -> "timestamp";
            case "DBTIMESTAMPOFFSET" -> "timestamptz";
            case "GUID" -> "uuid";
            default ->
                throw new Unconvertible(
                        "A column has the type \"" + kind + "\", which has no equal. Change it in SSIS.");
        };
    }

    public String cast() {
        String parameters = switch (kind) {
            case "STR" -> "," + length + "," + (codePage == 0 ? 1252 : codePage);
            case "WSTR", "BYTES" -> "," + length;
            case "TEXT" -> "," + (codePage == 0 ? 1252 : codePage);
            case "NUMERIC" -> "," + digits() + "," + scale;
            case "DECIMAL", "DBTIME2", "DBTIMESTAMP2", "DBTIMESTAMPOFFSET" -> "," + scale;
            default -> "";
        };
        return "(DT_" + kind + parameters + ")";
    }

    private int digits() {
        return kind.equals("CY") ? 19 : kind.equals("DECIMAL") ? 29 : precision == 0 ? 18 : precision;
    }

    public int places() {
        return kind.equals("CY") ? 4 : scale;
    }

    public boolean isText() {
        return kind.matches("W?STR|N?TEXT");
    }

    public boolean isBoundedText() {
        return kind.matches("W?STR") && length > 0;
    }

    public boolean isInteger() {
        return kind.matches("U?I\\d");
    }

    public boolean isDecimal() {
        return kind.matches("CY|DECIMAL|NUMERIC");
    }

    public boolean isFloat() {
        return kind.matches("R\\d");
    }
}
