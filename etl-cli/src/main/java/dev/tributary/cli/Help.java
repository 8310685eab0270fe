package dev.tributary.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Option;
import org.apache.commons.text.WordUtils;

/** The lines that {@code --help} prints. */
final class Help {
    private static final int WIDTH = 80;

    private Help() {}

    static List<String> of(String command, Syntax syntax) {
        StringBuilder usage = new StringBuilder(command).append(" [OPTION...]");
        Map<String, String> operands = new LinkedHashMap<>();
        for (Syntax.Operand operand : syntax.operands) {
            String label = operand.label() + (operand.repeats() ? "..." : "");
            usage.append(' ').append(operand.required() ? label : "[" + label + "]");
            operands.put(operand.label(), operand.description());
        }
        return page(usage.toString(), syntax, operands);
    }

    /** {@code commands} has the description of each. */
    static List<String> overview(Syntax syntax, Map<String, String> commands) {
        return page("COMMAND [ARGUMENT...]", syntax, commands);
    }

    private static List<String> page(String usage, Syntax syntax, Map<String, String> firstRows) {
        Map<String, String> rows = new LinkedHashMap<>(firstRows);
        for (Option option : syntax.options.getOptions()) {
            String letter = option.getOpt() != null && option.hasLongOpt() ? "-" + option.getOpt() + ", " : "";
            String value = option.hasArg() ? (option.hasLongOpt() ? " " : "") + option.getArgName() : "";
            rows.put(letter + Syntax.nameOf(option) + value, option.getDescription());
        }
        List<String> lines = new ArrayList<>(List.of("Usage: etl " + usage));
        lines.addAll(wrap(syntax.description, 0));
        lines.add("");
        int indent = 4 + rows.keySet().stream().mapToInt(String::length).max().orElseThrow();
        rows.forEach((name, meaning) -> {
            String start = "  " + name;
            for (String line : wrap(meaning, indent)) {
                lines.add(start + " ".repeat(indent - start.length()) + line);
                start = "";
            }
        });
        lines.addAll(List.of(
                "",
                "Exit status:",
                "  0  done",
                "  1  the run failed",
                "  2  a package or the command line is invalid, and nothing ran"));
        return lines;
    }

    private static List<String> wrap(String text, int indent) {
        return WordUtils.wrap(text, WIDTH - indent).lines().toList();
    }
}
