package dev.tributary.cli;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.Outcome.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code java -jar etl.jar}. */
public final class Etl {
    private static final List<String> COMMANDS =
            List.of("validate", "run", "preview", "test", "graph", "init", "schema", "import");

    private Etl() {}

    public static void main(String[] arguments) {
        System.exit(execute(List.of(arguments), Extras.NONE));
    }

    /** Returns the exit status. */
    public static int execute(List<String> arguments, Extras extras) {
        return execute(arguments, extras, ConsoleLog.standard());
    }

    static int execute(List<String> arguments, Extras extras, Log log) {
        String name = arguments.isEmpty() ? "" : arguments.get(0);
        boolean isCommand = COMMANDS.contains(name);
        try {
            if (!isCommand && !name.startsWith("-")) {
                throw new Mistake(
                        (name.isEmpty() ? "it needs a command. " : "there is no command " + Wording.quoted(name) + ". ")
                                + Wording.suggest(name, COMMANDS));
            }
            Command command = isCommand ? command(name) : null;
            Syntax syntax = command == null ? new Syntax("Validates and runs Tributary packages.") : command.syntax;
            extras.options().forEach(extra -> syntax.option(extra.name(), extra.label(), extra.meaning()));
            Arguments given = syntax.parse(arguments.subList(isCommand ? 1 : 0, arguments.size()));
            if (given.has(syntax.version)) {
                log.info("Tributary " + Etl.class.getPackage().getImplementationVersion());
            } else if (given.has(syntax.help)) {
                (isCommand ? Help.of(name, syntax) : overview(syntax)).forEach(log::info);
            } else if (command == null) {
                throw new Mistake("it needs a command first. " + Wording.suggest("", COMMANDS));
            } else {
                syntax.checkOperands(given);
                extras.use().accept(extra -> given.all(syntax.options.getOption(extra.name())));
                return command.execute(given, log).exitCode();
            }
            return Status.DONE.exitCode();
        } catch (Mistake mistake) {
            String typed = isCommand ? "etl " + name : "etl";
            log.error(typed + ": " + String.join(" ", mistake.messages()) + " See " + typed + " --help.");
            return Status.INVALID.exitCode();
        }
    }

    private static Command command(String name) {
        return switch (name) {
            case "validate" -> new ValidateCommand();
            case "run" -> new RunCommand();
            case "preview" -> new PreviewCommand();
            case "test" -> new TestCommand();
            case "graph" -> new GraphCommand();
            case "init" -> new InitCommand();
            case "schema" -> new SchemaCommand();
            case "import" -> new ImportCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static List<String> overview(Syntax syntax) {
        Map<String, String> commands = new LinkedHashMap<>();
        COMMANDS.forEach(name -> commands.put(name, command(name).syntax.description));
        return Help.overview(syntax, commands);
    }
}
