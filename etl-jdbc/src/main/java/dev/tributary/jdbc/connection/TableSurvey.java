package dev.tributary.jdbc.connection;

import dev.tributary.data.Type;
import dev.tributary.database.TableDirectory.Entry;
import dev.tributary.database.TableDirectory.Field;
import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.Catalogue.Listed;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lists a database's tables. */
final class TableSurvey {
    private TableSurvey() {}

    /** Those of the server's other databases are left out, and so are our own. */
    static List<Entry> of(Connection connection, JdbcDialect dialect) throws SQLException {
        Catalogue catalogue = dialect.catalogueOn(connection);
        List<Table.Home> path = dialect.searchPath(connection);
        List<Entry> entries = new ArrayList<>();
        for (Listed table : catalogue.tables()) {
            if (!table.isBase() || table.name().toLowerCase(Locale.ROOT).startsWith("tributary_")) {
                continue;
            }
            if (path.contains(table.home())) {
                entries.add(entryOf(table, catalogue, dialect));
            } else if (table.home().schema() != null) {
                entries.add(new Entry(table.owner(), table.name(), false, List.of()));
            }
        }
        return entries;
    }

    private static Entry entryOf(Listed table, Catalogue catalogue, JdbcDialect dialect) throws SQLException {
        Catalogue.Shape shape = catalogue.shapeOf(table.home(), table.name());
        List<String> stamped = catalogue.stampedColumns(table.home(), table.name());
        List<Field> fields = new ArrayList<>();
        for (DbColumn column : shape.table().columns()) {
            Type.Kind kind = dialect.typeOf(column).kind();
            fields.add(new Field(
                    column.name(),
                    kind == Type.Kind.TIMESTAMP || kind == Type.Kind.TIMESTAMPTZ,
                    shape.columns().get(fields.size()).nullable(),
                    stamped.contains(column.name())));
        }
        return new Entry("", table.name(), !shape.key().isEmpty(), fields);
    }
}
