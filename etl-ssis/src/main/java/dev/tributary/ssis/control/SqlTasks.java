package dev.tributary.ssis.control;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Caches;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.Expressions;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.ssis.scope.Place;
import dev.tributary.ssis.scope.SqlText;
import dev.tributary.ssis.scope.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Execute SQL and Bulk Insert. */
final class SqlTasks {
    private static final Map<String, String> T_SQL_TYPES = Map.of(
            "int32",
            "int",
            "int64",
            "bigint",
            "float64",
            "float",
            "boolean",
            "bit",
            "timestamp",
            "datetime2",
            "string",
            "nvarchar(max)");

    private final Place place;
    private final Dts data;
    private final ConnectionManager connection;
    private final List<String> marks = new ArrayList<>();
    private final Map<String, String> named = new HashMap<>();
    private final Map<String, String> outputs = new LinkedHashMap<>();
    private final StringBuilder declarations = new StringBuilder();

    private SqlTasks(Place place) {
        this.place = place;
        data = place.node().data();
        connection = place.connection(data.get("Connection"));
    }

    static Tag execute(Place place, Caches caches) {
        return new SqlTasks(place).convert(caches);
    }

    private Tag convert(Caches caches) {
        if (connection.isExcel()
                && data.get("SqlStatementSource")
                        .matches("(?is)(?:\\s*(?:create|drop)\\s+table\\s[^;]*?(?:;|\\sGO\\s|$))+\\s*")) {
            place.note("This made or dropped a sheet, which <excel-destination> does by itself.");
            return new Tag("sequence");
        }
        Tag tag = new Tag("sql").set("connection", connection.database(place));
        String seconds = data.get("TimeOut", "0");
        String result = data.get("ResultType", "ResultSetType_None");
        List<Dts> results = result.endsWith("None") ? List.of() : data.all("ResultBinding");
        bindParameters();
        if (data.get("SqlStmtSourceType").equals("FileConnection")) {
            if (!marks.isEmpty() || !named.isEmpty() || result.endsWith("Rowset")) {
                throw new Unconvertible(
                        "Its SQL is in a file, and has parameters or gives rows. Write :name for each ? in the file, or move its text here.");
            }
            return into(
                            tag.set(
                                    "file",
                                    place.connection(data.get("SqlStatementSource"))
                                            .path(place)),
                            results)
                    .set("timeout", seconds, 0);
        }
        SqlText sql = statement().bind(marks, named);
        if (result.endsWith("XML") || (!outputs.isEmpty() && !results.isEmpty())) {
            throw new Unconvertible(
                    "It gives XML, or both a result and output parameters. Make it end with one SELECT for into.");
        }
        if (result.endsWith("Rowset") && !results.isEmpty()) {
            return new Tag("dataflow")
                    .set("timeout", seconds, 0)
                    .add(new Tag("jdbc-source")
                            .set("connection", tag.get("connection"))
                            .add(checked(sql.asQuery(place))))
                    .add(new Tag("cache-destination")
                            .set("path", caches.fill(results.get(0).get("DtsVariableName"), place)));
        }
        if (!outputs.isEmpty()) {
            sql = sql.between(declarations.toString(), "\nSELECT " + String.join(", ", outputs.keySet()));
            tag.set("into", String.join(", ", outputs.values()));
        }
        if (connection.isRetained()
                && sql.source().matches("(?is).*\\bbegin\\s+tran.*")
                        != sql.source().matches("(?is).*\\b(commit|rollback)\\b.*")) {
            throw new Unconvertible(
                    "It begins or ends a transaction that spans tasks. Put those in a <sequence transaction> instead.");
        }
        boolean refusesTransaction = sql.source()
                .matches(
                        "(?is).*\\b((create|alter|drop|backup|restore)\\s+(database|log)|begin\\s+tran\\w*|commit|rollback|reconfigure|shrink\\w+)\\b.*");
        return sql.writeTo(
                into(tag, results).set("auto-commit", refusesTransaction, false).set("timeout", seconds, 0));
    }

    private static Tag checked(Tag query) {
        Passwords.refuseIn(query);
        return query;
    }

    private SqlText statement() {
        String source = data.get("SqlStatementSource");
        String expression = place.takeExpression("SqlStatementSource");
        SqlText sql = SqlText.of(
                source,
                expression.isEmpty() && data.get("SqlStmtSourceType").equals("Variable")
                        ? Expressions.reading(source)
                        : expression,
                place);
        if (!data.is("IsStoredProc")) {
            return sql;
        }
        return sql.between(
                "EXEC ",
                data.all("ParameterBinding").stream()
                        .filter(binding -> !direction(binding).equals("ReturnValue"))
                        .map(binding -> " " + atName(binding) + "=" + atName(binding)
                                + (direction(binding).equals("Input") ? "" : " OUTPUT"))
                        .collect(joining(",")));
    }

    private static String direction(Dts binding) {
        return binding.get("ParameterDirection", "Input");
    }

    private static String atName(Dts binding) {
        return "@" + binding.get("ParameterName").replaceFirst("^@", "");
    }

    /** An output parameter becomes a variable of T-SQL, which a last SELECT reads. */
    private void bindParameters() {
        List<Dts> bindings = new ArrayList<>(data.all("ParameterBinding"));
        if (bindings.stream().allMatch(binding -> binding.get("ParameterName").matches("\\d{1,4}"))) {
            bindings.sort(Comparator.comparing(binding -> binding.number("ParameterName")));
        }
        for (Dts binding : bindings) {
            String reference = binding.get("DtsVariableName");
            String value;
            if (direction(binding).equals("Input")) {
                value = ":" + place.expressions().bindable(reference, "string");
            } else if (connection.isSqlServer()
                    && !(data.is("IsStoredProc") && direction(binding).equals("ReturnValue"))) {
                Variable variable = place.variable(reference);
                value = "@out" + (outputs.size() + 1);
                outputs.put(value, variable.target());
                declarations
                        .append("DECLARE ")
                        .append(value)
                        .append(' ')
                        .append(T_SQL_TYPES.getOrDefault(variable.type(), variable.type()))
                        .append(";\n");
            } else {
                throw new Unconvertible(
                        "It has an output parameter or a return value. Make it end with a SELECT, and use into.");
            }
            if (connection.kind().startsWith("ADO.NET") && !connection.kind().matches("(?i).*(oledb|odbc).*")) {
                named.put(atName(binding).toLowerCase(Locale.ROOT), value);
            } else {
                marks.add(value);
            }
        }
    }

    private Tag into(Tag tag, List<Dts> results) {
        if (results.isEmpty()) {
            return tag;
        }
        int first = connection.kind().equals("ODBC") ? 0 : 1;
        return tag.set(
                        "into",
                        results.stream()
                                .map(binding -> place.variable(binding.get("DtsVariableName"))
                                        .target())
                                .collect(joining(", ")))
                .set(
                        "columns",
                        Names.list(results.stream()
                                .map(binding -> binding.get("ResultName").matches("\\d{1,4}")
                                        ? Integer.toString(binding.number("ResultName") + first)
                                        : binding.get("ResultName"))
                                .toList()))
                .set("first-row", true);
    }

    /** The task only sends this statement, and it is the server that reads the file. */
    static Tag bulkInsert(Place place) {
        Dts data = place.node().data();
        if (data.is("UseFormatFile")) {
            throw new Unconvertible(
                    "It uses a format file. Declare those columns in a <csv-source>, and load them with <jdbc-destination>.");
        }
        List<String> options = new ArrayList<>(List.of(
                "FIELDTERMINATOR = " + terminator(data.get("FieldTerminator", "Tab")),
                "ROWTERMINATOR = " + terminator(data.get("RowTerminator", "{CR}{LF}")),
                "CODEPAGE = " + Names.quoted(data.get("CodePage", "RAW"))));
        Stream.of("FirstRow", "LastRow", "BatchSize", "MaximumErrors")
                .filter(name -> data.number(name) > 0)
                .forEach(name ->
                        options.add(name.toUpperCase(Locale.ROOT).replace("IMUM", "") + " = " + data.number(name)));
        Stream.of("KeepNulls KEEPNULLS", "KeepIdentity KEEPIDENTITY", "TableLock TABLOCK", "FireTriggers FIRE_TRIGGERS")
                .map(pair -> pair.split(" ", 2))
                .filter(pair -> data.is(pair[0]))
                .forEach(pair -> options.add(pair[1]));
        if (!data.isOff("CheckConstraints")) {
            options.add("CHECK_CONSTRAINTS");
        }
        if (!data.get("DataFileType").matches("(?i)(.*_char)?")) {
            options.add("DATAFILETYPE = "
                    + Names.quoted(
                            data.get("DataFileType").replaceFirst(".*_", "").toLowerCase(Locale.ROOT)));
        }
        String path = Pattern.compile("\\$\\{([^}]*)}|[^$]+|\\$")
                .matcher(place.connection(data.get("SourceConnectionName")).path(place))
                .results()
                .map(piece -> piece.group(1) == null ? Names.quoted(piece.group()) : "@" + piece.group(1))
                .collect(joining(" + "));
        return new Tag("sql")
                .set(
                        "connection",
                        place.connection(data.get("DestinationConnectionName")).database(place))
                .set(
                        "expression",
                        Names.quoted("BULK INSERT " + data.get("DestinationTableName") + " FROM '") + " + REPLACE("
                                + path + ", '''', '''''') + "
                                + Names.quoted("' WITH (" + String.join(", ", options) + ")"));
    }

    /** The designer writes {@code Comma {,}} and {@code {CR}{LF}}. To the server, {@code \n} means CRLF. */
    private static String terminator(String written) {
        return Names.quoted(
                switch (written) {
                    case "{CR}{LF}" -> "\\n";
                    case "{LF}" -> "0x0a";
                    case "{CR}" -> "\\r";
                    default -> written.replaceFirst("^.+ \\{(.)}$", "$1").replaceFirst("^(?:Tab|t)$", "\\\\t");
                });
    }
}
