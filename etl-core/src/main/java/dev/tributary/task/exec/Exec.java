package dev.tributary.task.exec;

import dev.tributary.binding.BindingHarness;
import dev.tributary.binding.ElementBinder;
import dev.tributary.data.Type;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Binder;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Scope;
import dev.tributary.plan.Task;
import dev.tributary.problem.SystemText;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Doc("Runs a program. There is no shell, so each argument reaches it as it is.")
@Element("exec")
public record Exec(
        @Doc("A program on the PATH, or a path to one.") Expanded program,

        @Doc("Its working folder. By default, the base folder.") @Nullable
        FilePath directory,

        @Doc("The exit statuses that mean success, with commas between.") @Default("0")
        Statuses success,

        @Doc("A variable that receives its output, without the last line end, instead of the log.") @Fixed @Nullable
        String into,

        List<Argument> arguments,
        List<Setting> environment)
        implements Task {

    @Element("arg")
    public record Argument(@Doc("One argument.") Expanded value) {}

    @Element("env")
    public record Setting(
            @Doc("An environment variable to add.") @Fixed String name,
            @Doc("Its value.") Expanded value) {}

    public record Statuses(Set<Integer> all) {
        public static Statuses parse(String text) {
            if (!text.matches(" *-?\\d{1,9} *(, *-?\\d{1,9} *)*")) {
                throw new Mistake("that is not a list of exit statuses. Write it like 0, 1.");
            }
            return new Statuses(Arrays.stream(text.split(","))
                    .map(status -> Integer.valueOf(status.strip()))
                    .collect(Collectors.toSet()));
        }
    }

    @Override
    public Action bind(Binder binder) {
        Type type = into == null ? Type.STRING : binder.scope().typeToAssign(into);
        List<String> command = new ArrayList<>();
        command.add(
                program.text().matches(".*[/\\\\].*")
                        ? binder.resolve(new FilePath(program)).toString()
                        : program.text());
        arguments.forEach(argument -> command.add(argument.value.text()));
        if (program.text().matches("(?i).*\\.(bat|cmd)")
                && command.stream().skip(1).anyMatch(word -> word.matches("(?s).*[&|<>^%!\"\\r\\n].*"))) {
            throw new Mistake(
                    "Windows runs a batch file through its shell, which would obey the symbols in an argument. Pass that value with <env>.");
        }
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.directory(
                (directory == null ? binder.environment().baseDirectory() : binder.resolve(directory)).toFile());
        return session -> {
            BindingHarness.Exit child = ElementBinder.of(binder)
                    .context()
                    .harness()
                    .standInFor(program.text(), command.subList(1, command.size()));
            if (child == null) {
                command.forEach(word -> SystemText.toSend(word, Wording.quoted(word)));
                child = ChildProcess.run(withEnvironment(builder), session.log(), into != null);
            }
            if (!success.all.contains(child.status())) {
                throw RunFailure.other(program + " ended with status " + child.status() + child.lastWords()
                        + ". If that is no failure, add the status to success.");
            }
            if (into != null) {
                assign(into, type, child.output(), binder.scope());
            }
        };
    }

    private ProcessBuilder withEnvironment(ProcessBuilder builder) {
        for (Setting setting : environment) {
            try {
                builder.environment().put(setting.name, SystemText.toSend(setting.value.text(), setting.name));
            } catch (IllegalArgumentException invalid) {
                throw RunFailure.other(Wording.quoted(setting.name)
                        + " or its value cannot be in an environment. Remove any = or zero byte.");
            }
        }
        return builder;
    }

    private static void assign(String variable, Type type, String output, Scope scope) {
        try {
            scope.assign(variable, new TextParser(type, TextStyle.PLAIN).read(output));
        } catch (BadValue wrong) {
            throw RunFailure.data(
                    null,
                    "its output " + wrong.about(output) + ". Correct the program, or the type of \"" + variable
                            + "\".");
        }
    }
}
