package dev.tributary.jdbc.replicate;

import java.util.List;

/** The databases that are replicated in tests, with their words for the types that all of them have. */
enum Brand {
    H2(
            "boolean",
            "double precision",
            "varbinary(20)",
            "timestamp(6)",
            "varchar",
            "uuid",
            "int generated always as identity"),
    SQLITE("boolean", "double", "blob", "timestamp", "text", "uuid", "integer"),
    POSTGRESQL("boolean", "float8", "bytea", "timestamp", "text", "uuid", "int generated always as identity"),
    MARIADB("bit(1)", "double", "varbinary(20)", "datetime(6)", "longtext", "uuid", "int auto_increment"),
    SQLSERVER("bit", "float", "varbinary(20)", "datetime2(6)", "nvarchar(max)", "uniqueidentifier", "int identity");

    private static final List<String> WORDS =
            List.of("{flag}", "{float}", "{bytes}", "{moment}", "{text}", "{uuid}", "{identity}");

    private final String types;

    Brand(String... types) {
        this.types = String.join(";", types);
    }

    /** Fills in the types, and gives {name:5} and {key:5} a type for any letter, which in a key tells all texts apart. */
    String spell(String sql) {
        String spelt = sql;
        for (int at = 0; at < WORDS.size(); at++) {
            spelt = spelt.replace(WORDS.get(at), types.split(";", -1)[at]);
        }
        String text = this == SQLSERVER ? "nvarchar($1)" : "varchar($1)";
        String exact = this == SQLSERVER
                ? " collate Latin1_General_100_BIN2"
                : this == MARIADB ? " collate utf8mb4_nopad_bin" : "";
        return spelt.replaceAll("\\{name:(\\d+)}", text).replaceAll("\\{key:(\\d+)}", text + exact);
    }
}
