package dev.tributary.ssis.control;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Caches;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.DtsExpressions;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.DtsVariable;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.ssis.scope.SqlText;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Execute SQL task. */
final class ExecuteSql {
    private static final Map<String, String> T_SQL_TYPES = Map.of(
            "int32", "int",
            "int64", "bigint",
            "float64", "float",
            "boolean", "bit",
            "timestamp", "datetime2",
            "string", "nvarchar(max)");
    private static final String MAKES_SHEETS = "(?is)(?:\\s*(?:create|drop)\\s+table\\s[^;]*?(?:;|\\sGO\\s|$))+\\s*";
    private static final String REFUSES_TRANSACTION =
            "(?is).*\\b((create|alter|drop|backup|restore)\\s+(database|log)|begin\\s+tran\\w*|commit|rollback|reconfigure|shrink\\w+)\\b.*";

    private final DtsScope scope;
    private final Dts data;
    private final ConnectionManager connection;
    private final List<String> marks = new ArrayList<>();
    private final Map<String, String> named = new HashMap<>();
    private final Map<String, String> outputs = new LinkedHashMap<>();
    private final StringBuilder declarations = new StringBuilder();

    ExecuteSql(DtsScope scope) {
        this.scope = scope;
        data = scope.node().data();
        connection = scope.connection(data.get("Connection"));
    }

    Tag convert(Caches caches) {
        String source = data.get("SqlStatementSource");
        if (connection.isExcel() && source.matches(MAKES_SHEETS)) {
            scope.note("This made or dropped a sheet, which <excel-destination> does by itself.");
            return new Tag("sequence");
        }
        String database = connection.database(scope);
        Tag tag = new Tag("sql").set("connection", database);
        String seconds = data.get("TimeOut", "0");
        String result = data.get("ResultType", "ResultSetType_None");
        List<Dts> results = result.endsWith("None") ? List.of() : data.all("ResultBinding");
        bindParameters();
        if (data.get("SqlStmtSourceType").equals("FileConnection")) {
            refuseIf(
                    !marks.isEmpty() || !named.isEmpty() || result.endsWith("Rowset"),
                    "Its SQL is in a file, and has parameters or gives rows. Write :name for each ? in the file, or move its text here.");
            return into(tag.set("file", scope.connection(source).path(scope)), results)
                    .set("timeout", seconds, 0);
        }
        SqlText sql = statement(source).bind(marks, named);
        refuseIf(
                result.endsWith("XML") || (!outputs.isEmpty() && !results.isEmpty()),
                "It gives XML, or both a result and output parameters. Make it end with one SELECT for into.");
        if (result.endsWith("Rowset") && !results.isEmpty()) {
            Tag query = Passwords.refuseIn(sql.asQuery(scope));
            String cache = caches.fill(results.get(0).get("DtsVariableName"), scope);
            return new Tag("dataflow")
                    .set("timeout", seconds, 0)
                    .add(new Tag("jdbc-source").set("connection", database).add(query))
                    .add(new Tag("cache-destination").set("path", cache));
        }
        if (!outputs.isEmpty()) {
            sql = sql.between(declarations.toString(), "\nSELECT " + String.join(", ", outputs.keySet()));
            tag.set("into", String.join(", ", outputs.values()));
        }
        boolean begins = sql.source().matches("(?is).*\\bbegin\\s+tran.*");
        refuseIf(
                connection.isRetained() && begins != sql.source().matches("(?is).*\\b(commit|rollback)\\b.*"),
                "It begins or ends a transaction that spans tasks. Put those in a <sequence transaction> instead.");
        into(tag, results).set("auto-commit", sql.source().matches(REFUSES_TRANSACTION), false);
        return sql.writeTo(tag.set("timeout", seconds, 0));
    }

    private SqlText statement(String source) {
        String expression = scope.takeExpression("SqlStatementSource");
        boolean isInVariable =
                expression.isEmpty() && data.get("SqlStmtSourceType").equals("Variable");
        SqlText sql = SqlText.of(source, isInVariable ? DtsExpressions.reading(source) : expression, scope);
        String arguments = data.all("ParameterBinding").stream()
                .filter(binding -> !direction(binding).equals("ReturnValue"))
                .map(binding -> " " + atName(binding) + "=" + atName(binding)
                        + (direction(binding).equals("Input") ? "" : " OUTPUT"))
                .collect(joining(","));
        return data.is("IsStoredProc") ? sql.between("EXEC ", arguments) : sql;
    }

    private static String direction(Dts binding) {
        return binding.get("ParameterDirection", "Input");
    }

    private static String atName(Dts binding) {
        return "@" + binding.get("ParameterName").replaceFirst("^@", "");
    }

    private void bindParameters() {
        List<Dts> bindings = new ArrayList<>(data.all("ParameterBinding"));
        if (bindings.stream().allMatch(binding -> binding.get("ParameterName").matches("\\d{1,4}"))) {
            bindings.sort(Comparator.comparing(binding -> binding.number("ParameterName")));
        }
        for (Dts binding : bindings) {
            String value = direction(binding).equals("Input")
                    ? scope.expressions().bindable(binding.get("DtsVariableName"))
                    : output(binding);
            if (connection.kind().startsWith("ADO.NET") && !connection.kind().matches("(?i).*(oledb|odbc).*")) {
                named.put(atName(binding).toLowerCase(Locale.ROOT), value);
            } else {
                marks.add(value);
            }
        }
    }

    /** An output parameter becomes a variable of T-SQL, which a last SELECT reads. */
    private String output(Dts binding) {
        refuseIf(
                !connection.isSqlServer()
                        || (data.is("IsStoredProc") && direction(binding).equals("ReturnValue")),
                "It has an output parameter or a return value. Make it end with a SELECT, and use into.");
        DtsVariable variable = scope.variable(binding.get("DtsVariableName"));
        String name = "@out" + (outputs.size() + 1);
        outputs.put(name, variable.target());
        declarations.append(
                "DECLARE " + name + " " + T_SQL_TYPES.getOrDefault(variable.type(), variable.type()) + ";\n");
        return name;
    }

    private Tag into(Tag tag, List<Dts> results) {
        int first = connection.kind().equals("ODBC") ? 0 : 1;
        List<String> variables = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (Dts binding : results) {
            String column = binding.get("ResultName");
            variables.add(scope.variable(binding.get("DtsVariableName")).target());
            columns.add(column.matches("\\d{1,4}") ? Integer.toString(Integer.parseInt(column) + first) : column);
        }
        return results.isEmpty()
                ? tag
                : tag.set("into", String.join(", ", variables))
                        .set("columns", Naming.list(columns))
                        .set("first-row", true);
    }
}
