package dev.tributary.cli;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** What may follow the name of a command. */
final class Syntax {
    final String description;
    final Options options = new Options();
    final List<Operand> operands = new ArrayList<>();
    final Option help = add(new Option("h", "help", false, "Shows this help."));
    final Option version = add(new Option("V", "version", false, "Shows the version."));

    /** An argument that is known by its place. Only the last may repeat. */
    record Operand(String label, boolean required, boolean repeats, String description) {}

    Syntax(String description) {
        this.description = description;
    }

    Option flag(String name, String meaning) {
        return add(new Option(null, name, false, meaning));
    }

    /** One that takes a value. A name of one letter has one hyphen, and its value may follow with no space. */
    Option option(String name, String label, String meaning) {
        Option option = name.length() == 1 ? new Option(name, true, meaning) : new Option(null, name, true, meaning);
        option.setArgName(label);
        return add(option);
    }

    void one(String label, String meaning) {
        operands.add(new Operand(label, true, false, meaning));
    }

    void oneOrMore(String label, String meaning) {
        operands.add(new Operand(label, true, true, meaning));
    }

    void anyNumber(String label, String meaning) {
        operands.add(new Operand(label, false, true, meaning));
    }

    static String nameOf(Option option) {
        return option.hasLongOpt() ? "--" + option.getLongOpt() : "-" + option.getOpt();
    }

    Arguments parse(List<String> arguments) {
        DefaultParser parser = DefaultParser.builder()
                .setAllowPartialMatching(false)
                .setStripLeadingAndTrailingQuotes(false)
                .get();
        try {
            return new Arguments(parser.parse(options, withValuesApart(arguments)));
        } catch (UnrecognizedOptionException unknown) {
            // What follows an = may be a password.
            String name = unknown.getOption().split("=", -1)[0];
            throw new Mistake("there is no option " + name + ". "
                    + Wording.suggest(
                            name,
                            options.getOptions().stream().map(Syntax::nameOf).toList()));
        } catch (MissingArgumentException bare) {
            throw new Mistake(nameOf(bare.getOption()) + " has no value. Add "
                    + bare.getOption().getArgName() + ".");
        } catch (ParseException other) {
            throw new Mistake(other.getMessage() + ".");
        }
    }

    void checkOperands(Arguments given) {
        int count = given.operands().size();
        if (count < operands.size() && operands.get(count).required) {
            throw new Mistake(operands.get(count).label + " is missing. " + operands.get(count).description);
        }
        if (count > operands.size() && (operands.isEmpty() || !operands.get(operands.size() - 1).repeats)) {
            throw new Mistake(
                    Wording.quoted(given.operands().get(operands.size())) + " is one argument too many. Remove it.");
        }
    }

    /** The parser reads -Dname=value only for an option of two values, which would also take the path in "-D name path". */
    private String[] withValuesApart(List<String> arguments) {
        List<String> apart = new ArrayList<>();
        for (String argument : arguments) {
            Option letter = argument.length() > 2 && argument.charAt(0) == '-' && !apart.contains("--")
                    ? options.getOption(argument.substring(1, 2))
                    : null;
            apart.addAll(
                    letter != null && letter.hasArg()
                            ? List.of(argument.substring(0, 2), argument.substring(2))
                            : List.of(argument));
        }
        return apart.toArray(new String[0]);
    }

    private Option add(Option option) {
        options.addOption(option);
        return option;
    }
}
