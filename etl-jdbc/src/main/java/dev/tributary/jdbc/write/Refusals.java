package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.transactions.Database;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words a database's refusal of a row, and finds the column that it is about. */
final class Refusals {
    private static final int MOST_VALUES = 8;
    /** What follows these in a message is data, in which a column's name would be a coincidence. */
    private static final Pattern DATA = Pattern.compile(
            "Failing row contains.*|(?<=\\))=\\(.*| VALUES \\(.*|(?<=Duplicate entry )'.*'(?= for key)");

    private static final Pattern FOREIGN_KEY = Pattern.compile("(?i)foreign key|referential integrity");

    private final Schema schema;
    private final TableRules rules;
    private final Database.Work<String> onMissingParent;
    private @Nullable String parentAdvice;
    private @Nullable Map<String, List<String>> constraints;

    Refusals(Schema schema, TableRules rules, Database.Work<String> onMissingParent) {
        this.schema = schema;
        this.rules = rules;
        this.onMissingParent = onMissingParent;
    }

    RowFault explain(SQLException refusal, Batch rows, int row) throws SQLException {
        String reason = rules.dialect.errors().reason(refusal);
        int[] blamed = blame(DATA.matcher(reason).replaceAll(""));
        int[] shown = IntStream.concat(IntStream.range(0, Math.min(MOST_VALUES, schema.size())), Arrays.stream(blamed))
                .distinct()
                .toArray();
        String values =
                TextFormatter.describe(schema, shown, rows, row) + (shown.length < schema.size() ? ", ..." : "");
        String message = rules.table + " refused the row (" + values + "): " + reason + adviceOn(reason);
        return new RowFault(row, blamed.length == 0 ? RowFault.WHOLE_ROW : blamed[0], ErrorCode.REFUSED, message, null);
    }

    /** The columns of a constraint that the message names, or else those that it names itself, in its order. */
    private int[] blame(String message) throws SQLException {
        if (constraints == null) {
            constraints = rules.constraints();
        }
        int[] constrained = constraints.entrySet().stream()
                .filter(constraint -> mention(message, constraint.getKey(), "") >= 0)
                .flatMap(constraint -> constraint.getValue().stream())
                .mapToInt(schema::find)
                .filter(column -> column >= 0)
                .toArray();
        if (constrained.length > 0) {
            return constrained;
        }
        // Only a name in quotes, in brackets or after a dot or colon: "value" and "key" are also words of the message.
        IntUnaryOperator place =
                column -> mention(message, schema.column(column).name(), "(?<=[\"'`(\\[.]|[:,] )");
        return IntStream.range(0, schema.size())
                .filter(column -> place.applyAsInt(column) >= 0)
                .boxed()
                .sorted(Comparator.comparingInt(place::applyAsInt))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static int mention(String message, String name, String before) {
        Matcher found = Pattern.compile("(?iU)" + before + "(?<!\\w)" + Pattern.quote(name) + "(?![\\w.])")
                .matcher(message);
        return found.find() ? found.start() : -1;
    }

    private String adviceOn(String reason) throws SQLException {
        if (!FOREIGN_KEY.matcher(reason).find()) {
            return "";
        }
        if (parentAdvice == null) {
            parentAdvice = onMissingParent.get();
        }
        return parentAdvice;
    }
}
