package dev.tributary.ssis.control;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.DtsExpressions;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.xml.Tag;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tasks that become one element each. {@code data} has the task's settings. */
record StockTasks(DtsScope scope, Dts data) {
    private static final Pattern ARGUMENT = Pattern.compile("(?:\"[^\"]*\"?|[^\\s\"])++");
    private static final Pattern PIECE_OF_PATH = Pattern.compile("\\$\\{([^}]*)}|[^$]+|\\$");

    Tag fileSystem() {
        String operation = data.get("TaskOperationType", "CopyFile");
        String source = path("Source");
        return switch (operation) {
            case "CreateDirectory" -> new Tag("create-folder").set("path", source);
            case "DeleteFile" -> new Tag("delete-file").set("path", source);
            case "DeleteDirectoryContent", "DeleteDirectory" -> {
                scope.note("The files are deleted, but folders and hidden files stay.");
                yield new Tag("delete-file").set("path", source + "/**/*");
            }
            case "CopyFile" -> transfer("copy-file", source, path("Destination") + (copiesToFolder() ? "/" : ""));
            case "MoveFile" -> transfer("move-file", source, path("Destination") + "/");
            case "RenameFile" -> transfer("move-file", source, path("Destination"));
            default ->
                throw new Unconvertible("No task does " + operation
                        + ". Use <foreach-file> with <copy-file> or <move-file>, or <exec>.");
        };
    }

    private Tag transfer(String element, String from, String to) {
        String ifExists = data.is("TaskOverwriteDestFile") ? "replace" : null;
        return new Tag(element).set("from", from).set("to", to).set("if-exists", ifExists);
    }

    private String path(String role) {
        String reference = data.get("Task" + role + "Path");
        return data.is("TaskIs" + role + "Variable")
                ? scope.expressions().path(DtsExpressions.reading(reference), reference.replaceFirst(".*::", ""))
                : scope.connection(reference).path(scope);
    }

    /** SSIS looks at the disk. All that the package has is how the connection is used, or the variable's last value. */
    private boolean copiesToFolder() {
        String reference = data.get("TaskDestinationPath");
        if (!data.is("TaskIsDestinationVariable")) {
            return scope.connection(reference).settings().number("FileUsageType") >= 2;
        }
        boolean isFolder = !scope.variable(reference).saved().matches(".*\\.\\w+");
        scope.note(reference + " is taken to name a " + (isFolder ? "folder" : "file") + ". A folder ends in /.");
        return isFolder;
    }

    Tag sendMail() {
        Tag tag = new Tag("send-mail")
                .set("connection", scope.connection(data.get("SMTPServer")).mailServer(scope))
                .set("from", scope.text("FromLine", data.get("From")))
                .set("to", list("ToLine", "To", ";"))
                .set("cc", list("CCLine", "CC", ";"), "")
                .set("bcc", list("BCCLine", "BCC", ";"), "")
                .set("subject", text("Subject"), "")
                .set("attach", list("FileAttachments", "FileAttachments", "|"), "");
        if (!data.get("Priority", "Normal").equals("Normal")) {
            scope.note("The message's priority is left out.");
        }
        String source = data.get("MessageSourceType");
        refuseIf(
                source.equals("FileConnection"),
                "Its message is in a file. Write it as the text of <send-mail>, or attach it.");
        return tag.text(
                source.equals("Variable")
                        ? scope.expressions().template(DtsExpressions.reading(data.get("MessageSource")), "message")
                        : text("MessageSource"));
    }

    private String text(String property) {
        return scope.text(property, data.get(property));
    }

    private String list(String property, String savedAs, String separator) {
        String expression = scope.takeExpression(property);
        if (expression.isEmpty()) {
            String[] items = Tag.literal(data.get(savedAs)).split(Pattern.quote(separator), -1);
            return Stream.of(items)
                    .map(String::strip)
                    .filter(item -> !item.isEmpty())
                    .collect(joining(", "));
        }
        String text = scope.expressions().translate(expression);
        return scope.expressions().computed(property, "REPLACE(" + text + ", '" + separator + "', ',')");
    }

    Tag executeProcess() {
        refuseIf(
                !(data.get("StandardInputVariable") + data.get("StandardErrorVariable")).isEmpty(),
                "It takes its input from a variable, or keeps its errors in one. Use a file or an argument with <exec>.");
        String built = scope.takeExpression("Arguments");
        refuseIf(
                scope.expressions().pieces(built).isEmpty(),
                "An expression computes its whole command line. Write an <arg> for each argument.");
        String arguments = built.isEmpty()
                ? Tag.literal(data.get("Arguments"))
                : scope.expressions().template(built, "arguments");
        Passwords.refuseInArguments(arguments);
        if (!built.isEmpty()) {
            scope.note("A variable's value stays within one argument, even if it has spaces.");
        }
        String output = data.get("StandardOutputVariable");
        Tag tag = new Tag("exec")
                .set("program", text("Executable"))
                .set("directory", text("WorkingDirectory"), "")
                .set("success", data.number("SuccessValue"), 0)
                .set("timeout", data.number("TimeOut"), 0)
                .set("on-error", data.isOff("FailTaskIfReturnCodeIsNotSuccessValue") ? "handled" : null)
                .set("into", output.isEmpty() ? null : scope.variable(output).target());
        ARGUMENT.matcher(arguments)
                .results()
                .forEach(argument ->
                        tag.add(new Tag("arg").set("value", argument.group().replace("\"", ""))));
        return tag;
    }

    Tag executePackage(UnaryOperator<String> callable) {
        String expression = scope.takeExpression("PackageName");
        String file = data.child("PackageName").text();
        if (!data.child("UseProjectReference").text().equalsIgnoreCase("true")) {
            ConnectionManager connection =
                    scope.connection(data.child("Connection").text());
            refuseIf(
                    !connection.kind().equals("FILE") || connection.hasExpressions(),
                    "Its package is kept on a server, or chosen while it runs. Import that package, and name it in a <run-package>.");
            file = connection.savedPath();
        }
        if (!expression.isEmpty()) {
            Optional<String> chosen = scope.expressions().constant(expression);
            refuseIf(
                    chosen.isEmpty(),
                    "It chooses its package while it runs. Write a <run-package> with a when for each one that it may call.");
            file = chosen.orElseThrow();
            scope.note("An expression chose this package, and its present value is now fixed.");
        }
        String name = callable.apply(file);
        Tag tag = new Tag("run-package").set("package", name + (name.contains(".") ? ".xml" : ""));
        for (Dts assignment : data.all("ParameterAssignment")) {
            String parameter =
                    Naming.identifier(assignment.child("ParameterName").text().replaceFirst(".*::", ""));
            String variable = assignment.child("BindedVariableOrParameterName").text();
            tag.add(new Tag("parameter")
                    .set("name", scope.document().nameInSibling(parameter))
                    .set("value", scope.expressions().template(DtsExpressions.reading(variable), parameter)));
        }
        return tag;
    }

    /** The task only sends this statement, and it is the server that reads the file. */
    Tag bulkInsert() {
        refuseIf(
                data.is("UseFormatFile"),
                "It uses a format file. Declare those columns in a <csv-source>, and load them with <jdbc-destination>.");
        StringJoiner options = new StringJoiner(", ", "' WITH (", ")")
                .add("FIELDTERMINATOR = " + Naming.quoted(terminator(data.get("FieldTerminator", "Tab"))))
                .add("ROWTERMINATOR = " + Naming.quoted(terminator(data.get("RowTerminator", "{CR}{LF}"))))
                .add("CODEPAGE = " + Naming.quoted(data.get("CodePage", "RAW")));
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
        String fileType = data.get("DataFileType").toLowerCase(Locale.ROOT);
        if (!fileType.matches("(.*_char)?")) {
            options.add("DATAFILETYPE = " + Naming.quoted(fileType.replaceFirst(".*_", "")));
        }
        String path = PIECE_OF_PATH
                .matcher(scope.connection(data.get("SourceConnectionName")).path(scope))
                .results()
                .map(piece -> piece.group(1) == null ? Naming.quoted(piece.group()) : "@" + piece.group(1))
                .collect(joining(" + "));
        String statement = Naming.quoted("BULK INSERT " + data.get("DestinationTableName") + " FROM '") + " + REPLACE("
                + path + ", '''', '''''') + " + Naming.quoted(options.toString());
        String database =
                scope.connection(data.get("DestinationConnectionName")).database(scope);
        return new Tag("sql").set("connection", database).set("expression", statement);
    }

    /** The designer writes {@code Comma {,}} and {@code {CR}{LF}}. To the server, {@code \n} means CRLF. */
    private static String terminator(String written) {
        return switch (written) {
            case "{CR}{LF}" -> "\\n";
            case "{LF}" -> "0x0a";
            case "{CR}" -> "\\r";
            default -> written.replaceFirst("^.+ \\{(.)}$", "$1").replaceFirst("^(?:Tab|t)$", "\\\\t");
        };
    }
}
