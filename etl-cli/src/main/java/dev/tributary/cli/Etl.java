package dev.tributary.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** {@code java -jar etl.jar}. */
@Command(
        name = "etl",
        description = "Validates and runs Tributary packages.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Etl.Version.class,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:done", "1:the run failed", "2:a package or the command line is invalid, and nothing ran"})
public final class Etl {
    private static final List<Class<?>> COMMANDS = List.of(
            ValidateCommand.class,
            RunCommand.class,
            PreviewCommand.class,
            TestCommand.class,
            GraphCommand.class,
            InitCommand.class,
            SchemaCommand.class,
            ImportCommand.class);

    private Etl() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(arguments).execute(arguments));
    }

    /** Reading a command's options is slow, so the others are left out once the arguments name one. */
    static CommandLine commandLine(String... arguments) {
        // None of these types is an option's, and looking for them slows every start.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        CommandLine etl = new CommandLine(new Etl());
        for (Class<?> command : COMMANDS) {
            if (arguments.length > 0 && command.getSimpleName().equalsIgnoreCase(arguments[0] + "Command")) {
                etl.addSubcommand(command);
            }
        }
        if (etl.getSubcommands().isEmpty()) {
            COMMANDS.forEach(etl::addSubcommand);
        }
        return etl.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Tributary " + Etl.class.getPackage().getImplementationVersion()};
        }
    }
}
