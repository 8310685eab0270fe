package dev.tributary.ssis.control;

import static java.util.stream.Collectors.joining;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.Expressions;
import dev.tributary.ssis.scope.Passwords;
import dev.tributary.ssis.scope.Place;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** File System, Send Mail and Execute Process. */
final class SystemTasks {
    private static final Pattern ARGUMENT = Pattern.compile("(?:\"[^\"]*\"?|[^\\s\"])++");

    private SystemTasks() {}

    static Tag files(Place place) {
        Dts data = place.node().data();
        String operation = data.get("TaskOperationType", "CopyFile");
        String source = path(place, "Source");
        return switch (operation) {
            case "CreateDirectory" -> new Tag("create-folder").set("path", source);
            case "DeleteFile" -> new Tag("delete-file").set("path", source);
            case "DeleteDirectoryContent", "DeleteDirectory" -> {
                place.note("The files are deleted, but folders and hidden files stay.");
                yield new Tag("delete-file").set("path", source + "/**/*");
            }
            case "CopyFile", "MoveFile", "RenameFile" ->
                new Tag(operation.equals("CopyFile") ? "copy-file" : "move-file")
                        .set("from", source)
                        .set(
                                "to",
                                path(place, "Destination")
                                        + (operation.equals("MoveFile")
                                                        || (operation.equals("CopyFile") && copiesToFolder(place))
                                                ? "/"
                                                : ""))
                        .set("if-exists", data.is("TaskOverwriteDestFile") ? "replace" : "", "");
            default ->
                throw new Unconvertible("No task does " + operation
                        + ". Use <foreach-file> with <copy-file> or <move-file>, or <exec>.");
        };
    }

    private static String path(Place place, String role) {
        Dts data = place.node().data();
        String reference = data.get("Task" + role + "Path");
        return data.is("TaskIs" + role + "Variable")
                ? place.expressions()
                        .path(Expressions.reading(reference), Names.identifier(reference.replaceFirst(".*::", "")))
                : place.connection(reference).path(place);
    }

    /** SSIS looks at the disk. All that the package has is how the connection is used, or the variable's last value. */
    private static boolean copiesToFolder(Place place) {
        String reference = place.node().data().get("TaskDestinationPath");
        if (!place.node().data().is("TaskIsDestinationVariable")) {
            return place.connection(reference).settings().number("FileUsageType") >= 2;
        }
        boolean isFolder = !place.variable(reference).saved().matches(".*\\.\\w+");
        place.note(reference + " is taken to name a " + (isFolder ? "folder" : "file") + ". A folder ends in /.");
        return isFolder;
    }

    static Tag mail(Place place) {
        Dts data = place.node().data();
        Tag tag = new Tag("send-mail")
                .set("connection", place.connection(data.get("SMTPServer")).mailServer(place))
                .set("from", place.text("FromLine", data.get("From")))
                .set("to", list(place, "ToLine", data.get("To"), ";"))
                .set("cc", list(place, "CCLine", data.get("CC"), ";"), "")
                .set("bcc", list(place, "BCCLine", data.get("BCC"), ";"), "")
                .set("subject", place.text("Subject", data.get("Subject")), "")
                .set("attach", list(place, "FileAttachments", data.get("FileAttachments"), "|"), "");
        if (!data.get("Priority", "Normal").equals("Normal")) {
            place.note("The message's priority is left out.");
        }
        return switch (data.get("MessageSourceType")) {
            case "FileConnection" ->
                throw new Unconvertible("Its message is in a file. Write it as the text of <send-mail>, or attach it.");
            case "Variable" ->
                tag.text(place.expressions().template(Expressions.reading(data.get("MessageSource")), "message"));
            default -> tag.text(place.text("MessageSource", data.get("MessageSource")));
        };
    }

    private static String list(Place place, String property, String saved, String separator) {
        String expression = place.takeExpression(property);
        return expression.isEmpty()
                ? Stream.of(Tag.literal(saved).split(Pattern.quote(separator), -1))
                        .map(String::strip)
                        .filter(item -> !item.isEmpty())
                        .collect(joining(", "))
                : "${"
                        + place.expressions()
                                .computed(
                                        property,
                                        "string",
                                        "REPLACE(" + place.expressions().translate(expression) + ", '" + separator
                                                + "', ',')")
                        + "}";
    }

    static Tag process(Place place) {
        Dts data = place.node().data();
        if (!data.get("StandardInputVariable").isEmpty()
                || !data.get("StandardErrorVariable").isEmpty()) {
            throw new Unconvertible(
                    "It takes its input from a variable, or keeps its errors in one. Use a file or an argument with <exec>.");
        }
        String built = place.takeExpression("Arguments");
        if (!built.isEmpty() && place.expressions().pieces(built).isEmpty()) {
            throw new Unconvertible("An expression computes its whole command line. Write an <arg> for each argument.");
        }
        String arguments = built.isEmpty()
                ? Tag.literal(data.get("Arguments"))
                : place.expressions().template(built, "arguments");
        Passwords.refuseInArguments(arguments);
        if (!built.isEmpty()) {
            place.note("A variable's value stays within one argument, even if it has spaces.");
        }
        Tag tag = new Tag("exec")
                .set("program", place.text("Executable", data.get("Executable")))
                .set("directory", place.text("WorkingDirectory", data.get("WorkingDirectory")), "")
                .set("success", data.number("SuccessValue"), 0)
                .set("timeout", data.number("TimeOut"), 0)
                .set("on-error", data.isOff("FailTaskIfReturnCodeIsNotSuccessValue") ? "handled" : "", "");
        if (!data.get("StandardOutputVariable").isEmpty()) {
            tag.set("into", place.variable(data.get("StandardOutputVariable")).target());
        }
        ARGUMENT.matcher(arguments)
                .results()
                .forEach(argument ->
                        tag.add(new Tag("arg").set("value", argument.group().replace("\"", ""))));
        return tag;
    }
}
