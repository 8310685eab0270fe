package dev.tributary.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** {@code java -jar etl.jar}. */
@Command(
        name = "etl",
        description = "Validates and runs Tributary packages.",
        subcommands = {
            ValidateCommand.class,
            RunCommand.class,
            ImportCommand.class,
            GraphCommand.class,
            PreviewCommand.class,
            TestCommand.class,
            InitCommand.class,
            SchemaCommand.class
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Etl.Version.class,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:done", "1:the run failed", "2:a package or the command line is invalid, and nothing ran"})
public final class Etl {
    private Etl() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        // None of these types is an option's, and looking for them slows every start.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        return new CommandLine(new Etl()).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Tributary " + Etl.class.getPackage().getImplementationVersion()};
        }
    }
}
