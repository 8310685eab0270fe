package dev.tributary.cli;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.FilePath;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says what is wrong with a command line. The parser's own messages would repeat a value, which may be a password. */
final class UsageErrors {
    private UsageErrors() {}

    /** Throws a {@link Mistake} unless it names a command, with arguments that the command takes. */
    static void check(ParseResult whole) {
        List<Exception> errors = new ArrayList<>(whole.errors());
        if (whole.hasSubcommand()) {
            errors.addAll(whole.subcommand().errors());
        }
        if (!errors.isEmpty()) {
            throw new Mistake(explain(errors.get(0)));
        }
        if (!whole.hasSubcommand()) {
            throw new Mistake("it needs a command. " + suggestCommand("", whole.commandSpec()));
        }
    }

    private static String explain(Exception error) {
        if (error instanceof UnmatchedArgumentException unmatched) {
            return unexpected(
                    unmatched.getUnmatched().get(0), unmatched.getCommandLine().getCommandSpec());
        }
        if (error instanceof MissingParameterException missing) {
            ArgSpec first = missing.getMissing().get(0);
            if (first instanceof OptionSpec option && !option.required()) {
                return option.longestName() + " has no value. Add " + option.paramLabel() + ".";
            }
            String name = first instanceof OptionSpec option ? option.longestName() : first.paramLabel();
            return name + " is missing. " + first.description()[0];
        }
        if (error instanceof ParameterException wrong && wrong.getArgSpec() instanceof OptionSpec option) {
            if (option.type() == Map.class) {
                return "-D" + wrong.getValue() + " has no value. Write -DNAME=VALUE.";
            }
            if (option.paramLabel().equals("N")) {
                return option.longestName() + " takes a whole number, not " + Wording.quoted(wrong.getValue()) + ".";
            }
        }
        return error.getCause() instanceof InvalidPathException invalid
                ? FilePath.explain(invalid)
                : error.getMessage() + ".";
    }

    private static String unexpected(String argument, CommandSpec command) {
        if (argument.startsWith("-")) {
            String name = argument.split("=", -1)[0];
            List<String> options =
                    command.options().stream().map(OptionSpec::longestName).toList();
            return "there is no option " + name + ". " + Wording.suggest(name, options);
        }
        return command.subcommands().isEmpty()
                ? Wording.quoted(argument) + " is one argument too many. Remove it."
                : "there is no command " + Wording.quoted(argument) + ". " + suggestCommand(argument, command);
    }

    private static String suggestCommand(String typed, CommandSpec root) {
        return Wording.suggest(typed, List.copyOf(root.subcommands().keySet()));
    }
}
