package dev.tributary.ssis.scope;

import dev.tributary.ssis.dtsx.Unconvertible;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The path of a file connection: a parameter, or what its expression gives. */
final class FileConnection {
    private static final Pattern FOLDER =
            Pattern.compile("^\\s*(\"(?:[A-Za-z]:|\\\\\\\\)[^\"]*)\\\\\\\\([^\"\\\\]*\")");

    private FileConnection() {}

    static String path(ConnectionManager manager, Place user, String usual) {
        List<String> others = manager.expressions.keySet().stream()
                .filter(property -> !property.matches("ConnectionString|ExcelFilePath|ServerName|Description|Name"))
                .toList();
        if (!others.isEmpty()) {
            throw new Unconvertible("An expression sets " + String.join(", ", others) + " of \"" + manager.name()
                    + "\", which cannot vary here. Give it a fixed value.");
        }
        String expression = Stream.of("ExcelFilePath", "ServerName", "ConnectionString")
                .filter(manager.expressions::containsKey)
                .map(manager.expressions::get)
                .findFirst()
                .orElse("");
        if (expression.isEmpty()) {
            return "${" + manager.parameter("path", usual) + "}";
        }
        Expressions inPackage = user.root().expressions();
        if (manager.isExcel()
                && !manager.expressions.containsKey("ExcelFilePath")
                && !manager.expressions.containsKey("ServerName")) {
            String path = "REGEX_EXTRACT(" + inPackage.translate(expression) + ", '(?i)Data Source=([^;]*)')";
            return "${" + inPackage.computed(manager.name(), "string", path) + "}";
        }
        Matcher folder = FOLDER.matcher(expression);
        return folder.find()
                ? "${" + manager.parameter("folder", Expressions.unquote(folder.group(1) + '"')) + "}/"
                        + inPackage.path('"' + folder.group(2) + expression.substring(folder.end()), manager.name())
                : inPackage.path(expression, manager.name());
    }
}
