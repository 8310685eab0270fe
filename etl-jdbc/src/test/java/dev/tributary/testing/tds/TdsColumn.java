package dev.tributary.testing.tds;

/** A column of a table or a result. Only a table's text has a collation. */
record TdsColumn(String name, SqlType type, String collation, boolean nullable, boolean identity) {
    static final String USUAL_COLLATION = "SQL_Latin1_General_CP1_CI_AS";

    TdsColumn(String name, SqlType type) {
        this(name, type, null, true, false);
    }

    TdsColumn named(String other) {
        return new TdsColumn(other, type, collation, nullable, identity);
    }

    String typeInH2() {
        return collation != null && collation.contains("_BIN")
                ? type.inH2()
                : type.inH2().replace("VARCHAR", "VARCHAR_IGNORECASE");
    }
}
