package dev.tributary.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.engine.Request;
import dev.tributary.expression.function.BuiltIn;
import dev.tributary.history.HistoryListing;
import dev.tributary.tools.preview.Preview;
import dev.tributary.tools.test.Tests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The parts of the reference that are not elements. Goals and error codes are described by their Javadoc. */
final class CodeReference {
    private static final Path MOJOS = Path.of("../etl-maven-plugin/src/main/java/dev/tributary/maven");
    private static final Path ERROR_CODES = Path.of("../etl-api/src/main/java/dev/tributary/diagnostic/ErrorCode.java");
    private static final String JAVADOC = "(?s)/\\*\\*((?:(?!\\*/).)*)\\*/\\s*(?:@SuppressWarnings\\([^)]*\\)\\s*)?";
    private static final Pattern GOAL = Pattern.compile(JAVADOC + "@Mojo\\(\\s*name = \"([\\w-]+)\"([^)]*)\\)");
    private static final Pattern GOAL_PARAMETER =
            Pattern.compile(JAVADOC + "@Parameter(\\([^)]*\\))?[^;=]* (\\w+)(?:;| =)");
    private static final Map<String, String> CONSTANTS = Map.of(
            "Request.PACKAGE_FOLDER", Request.PACKAGE_FOLDER,
            "Request.STATE_FOLDER", Request.STATE_FOLDER,
            "HistoryListing.USUAL_RUNS", HistoryListing.USUAL_RUNS,
            "Request.EMBEDDED", Request.EMBEDDED,
            "Tests.FOLDER", Tests.FOLDER,
            "Preview.USUAL_ROWS", Preview.USUAL_ROWS,
            "REPORT_DIRECTORY", Request.REPORT_FOLDER,
            "GraphMojo.REPORT_DIRECTORY", Request.REPORT_FOLDER);

    private CodeReference() {}

    static String functions() {
        StringBuilder text = new StringBuilder("""

                ## Functions

                An argument in [brackets] may be left out. [Expressions](guides/expressions.md#functions) has the common rules.

                | Function | Gives |
                |---|---|
                """);
        for (BuiltIn function : BuiltIn.values()) {
            text.append(row(code(function.signature()), function.meaning()));
        }
        return text.toString();
    }

    static String errorCodes() throws IOException {
        String source = Files.readString(ERROR_CODES);
        StringBuilder text = new StringBuilder("\n## Error codes\n\n| `error_code` | Meaning |\n|---|---|\n");
        for (ErrorCode code : ErrorCode.values()) {
            if (!code.isAmbiguity()) {
                text.append(row(code(code.toString()), prose(find(JAVADOC + code.name() + "[,;]", source))));
            }
        }
        return text.toString();
    }

    static String goals() throws IOException {
        StringBuilder text = new StringBuilder("""

                ## Maven goals

                Set a property with `-D`, or the element of that row in the plugin's `<configuration>`.
                """);
        for (Path file : mojos()) {
            String source = Files.readString(file);
            Matcher goal = GOAL.matcher(source);
            if (goal.find()) {
                String phase = find("LifecyclePhase\\.(\\w+)", goal.group(3)).toLowerCase(Locale.ROOT);
                text.append("\n### etl:" + goal.group(2) + "\n\n" + prose(goal.group(1)))
                        .append(phase.isEmpty() ? "" : " Its phase is `" + phase + "`.")
                        .append("\n\n| Property | Element | Default | Meaning |\n|---|---|---|---|\n")
                        .append(goalParameters(source));
            }
        }
        return text.toString();
    }

    static String commands() {
        StringBuilder text = new StringBuilder("\n## Command line\n");
        Etl.parser(List.of(), Extras.NONE).getSubcommands().forEach((name, parser) -> {
            CommandSpec command = parser.getCommandSpec();
            text.append("\n### etl " + name + "\n\n"
                    + String.join(" ", command.usageMessage().description()) + "\n");
            List<ArgSpec> arguments = new ArrayList<>(command.positionalParameters());
            command.options().stream()
                    .filter(option -> !option.usageHelp() && !option.versionHelp())
                    .forEach(arguments::add);
            text.append(arguments.isEmpty() ? "" : "\n| Argument | Meaning |\n|---|---|\n");
            arguments.forEach(argument -> text.append(row(usage(argument), String.join(" ", argument.description()))));
        });
        return text.toString();
    }

    static String row(String... cells) {
        return Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n"));
    }

    static String code(String text) {
        return text.isEmpty() ? "" : "`" + text + "`";
    }

    private static String usage(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
            return Stream.of(option.names()).map(name -> code(name + value)).collect(joining(", "));
        }
        return code(argument.paramLabel() + (argument.isMultiValue() ? "..." : ""));
    }

    /** Those of a class, and then those that it inherits. */
    private static String goalParameters(String source) throws IOException {
        StringBuilder rows = new StringBuilder();
        for (Matcher parameter = GOAL_PARAMETER.matcher(source); parameter.find(); ) {
            String settings = String.valueOf(parameter.group(2));
            if (!settings.contains("readonly = true")) {
                String property = find("property = \"(.*?)\"", settings);
                rows.append(row(
                        code(property),
                        code(parameter.group(3)),
                        code(defaultIn(settings)),
                        prose(parameter.group(1))));
            }
        }
        String parent = find("class \\w+ extends (\\w+)", source);
        return rows
                + (parent.equals("AbstractMojo")
                        ? ""
                        : goalParameters(Files.readString(MOJOS.resolve(parent + ".java"))));
    }

    private static String defaultIn(String settings) {
        String constant = find("defaultValue = ([\\w.]+)", settings);
        if (constant.isEmpty()) {
            return find("defaultValue = \"(.*?)\"", settings).replace("${project.build.directory}", "target");
        }
        assertThat(CONSTANTS).containsKey(constant);
        return CONSTANTS.get(constant);
    }

    private static List<Path> mojos() throws IOException {
        try (Stream<Path> files = Files.list(MOJOS)) {
            return files.filter(file -> file.toString().endsWith("Mojo.java"))
                    .sorted()
                    .toList();
        }
    }

    /** The pattern's first group, or nothing. */
    private static String find(String pattern, String text) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        return found.find() ? found.group(1) : "";
    }

    private static String prose(String javadoc) {
        assertThat(javadoc).isNotBlank();
        return javadoc.replaceAll("\\s*\n\\s*\\*?\\s*", " ")
                .replaceAll("\\{@code (.*?)}", "`$1`")
                .strip();
    }
}
