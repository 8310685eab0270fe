package dev.tributary.jdbc.scd;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A database in a temporary project, which is loaded through packages and looked at directly. */
public final class Warehouse implements AutoCloseable {
    public final Project project = Project.temporary();
    private final String url;
    private final Connection connection;

    /** {@code product} is h2 or sqlite. */
    public Warehouse(String product) throws SQLException {
        url = product.equals("h2")
                ? "jdbc:h2:mem:" + project.folder().getFileName()
                : "jdbc:sqlite:" + project.folder().resolve("w.db") + "?synchronous=OFF";
        connection = DriverManager.getConnection(url);
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    /** Each row's values between spaces, with - for NULL. */
    public List<String> rows(String query) throws SQLException {
        List<String> all = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    Object value = rows.getObject(column);
                    row.add(
                            value == null
                                    ? "-"
                                    : value instanceof Boolean flag
                                            ? flag ? "1" : "0"
                                            : value.toString().strip());
                }
                all.add(row.toString());
            }
        }
        return all;
    }

    /** Runs tasks, which know the database as "db". */
    public Result run(String tasks) {
        return project.runPackage("<jdbc-connection name='db' url='" + url + "'/>" + tasks);
    }

    /** Sends rows of id, name, city and seen to the components. */
    public Result load(String components, String... rows) {
        project.write("in.csv", "id,name,city,seen\n" + String.join("\n", rows) + "\n");
        return run("""
                <dataflow><csv-source name="in" path="in.csv">
                  <column name="id"/><column name="name"/><column name="city"/><column name="seen" type="date"/>
                </csv-source>""" + components + "</dataflow>");
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        project.close();
    }
}
