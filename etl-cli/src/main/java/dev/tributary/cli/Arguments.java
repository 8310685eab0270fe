package dev.tributary.cli;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.FilePath;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** What was typed after a command. A value that is wrong is a {@link Mistake}. */
final class Arguments {
    private final CommandLine line;

    Arguments(CommandLine line) {
        this.line = line;
    }

    boolean has(Option option) {
        return line.hasOption(option);
    }

    List<String> all(Option option) {
        return has(option) ? List.of(line.getOptionValues(option)) : List.of();
    }

    /** The last, if the option is repeated. */
    @Nullable
    String text(Option option) {
        List<String> values = all(option);
        return values.isEmpty() ? null : values.get(values.size() - 1);
    }

    @Nullable
    Integer number(Option option) {
        String text = text(option);
        try {
            return text == null ? null : Integer.valueOf(text);
        } catch (NumberFormatException other) {
            throw new Mistake(
                    Syntax.nameOf(option) + " takes a whole number, not " + Wording.quoted(String.valueOf(text)) + ".");
        }
    }

    @Nullable
    Path path(Option option) {
        String text = text(option);
        return text == null ? null : pathOf(text);
    }

    Path path(Option option, String fallback) {
        return pathOf(Objects.requireNonNullElse(text(option), fallback));
    }

    /** The values of an option that takes NAME=VALUE. */
    Map<String, String> pairs(Option option) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : all(option)) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2) {
                throw new Mistake(Syntax.nameOf(option) + pair + " has no value. Write " + Syntax.nameOf(option)
                        + option.getArgName() + ".");
            }
            pairs.put(sides[0], sides[1]);
        }
        return pairs;
    }

    List<String> operands() {
        return line.getArgList();
    }

    List<Path> paths() {
        return operands().stream().map(Arguments::pathOf).toList();
    }

    static Path pathOf(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException invalid) {
            throw new Mistake(FilePath.explain(invalid));
        }
    }
}
