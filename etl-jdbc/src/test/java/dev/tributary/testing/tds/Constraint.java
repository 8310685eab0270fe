package dev.tributary.testing.tds;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * One column of a table's constraint, as H2 knows it.
 *
 * @param parent the id of the table that it refers to, or null
 */
record Constraint(String name, String type, String column, int place, Integer parent, boolean cascades) {
    private static final String QUERY = """
            SELECT c.TABLE_SCHEMA, c.CONSTRAINT_NAME, c.CONSTRAINT_TYPE, COALESCE(k.COLUMN_NAME, u.COLUMN_NAME),
                   k.ORDINAL_POSITION, r.UNIQUE_CONSTRAINT_SCHEMA, r.DELETE_RULE
            FROM INFORMATION_SCHEMA.TABLE_CONSTRAINTS c
            LEFT JOIN INFORMATION_SCHEMA.KEY_COLUMN_USAGE k
              ON (k.CONSTRAINT_SCHEMA, k.CONSTRAINT_NAME) = (c.CONSTRAINT_SCHEMA, c.CONSTRAINT_NAME)
            LEFT JOIN INFORMATION_SCHEMA.CONSTRAINT_COLUMN_USAGE u
              ON (u.CONSTRAINT_SCHEMA, u.CONSTRAINT_NAME, 'CHECK') = (c.CONSTRAINT_SCHEMA, c.CONSTRAINT_NAME, c.CONSTRAINT_TYPE)
            LEFT JOIN INFORMATION_SCHEMA.REFERENTIAL_CONSTRAINTS r
              ON (r.CONSTRAINT_SCHEMA, r.CONSTRAINT_NAME) = (c.CONSTRAINT_SCHEMA, c.CONSTRAINT_NAME)
            WHERE c.TABLE_SCHEMA = ?""";

    static List<Constraint> read(TdsTable table, Connection store, TdsSession session) throws SQLException {
        List<Constraint> all = new ArrayList<>();
        try (PreparedStatement query = store.prepareStatement(QUERY)) {
            query.setString(1, table.schemaInH2());
            ResultSet row = query.executeQuery();
            while (row.next()) {
                all.add(new Constraint(
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getInt(5),
                        session.storedIn(row.getString(6)).map(TdsTable::id).orElse(null),
                        "CASCADE".equals(row.getString(7))));
            }
        }
        return all;
    }
}
