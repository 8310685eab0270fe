package dev.tributary.tools.test;

import dev.tributary.binding.VariableScope;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Scope;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Expanded;
import dev.tributary.spec.Fixed;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Doc("A variable of the package, once that has ended.")
@Element("expect-variable")
public record ExpectVariable(
        Position position,
        @Doc("The variable.") @Fixed String name,

        @Doc("Its value. Without one, it must be NULL.") @Nullable
        Expanded value) {

    List<String> differences(VariableScope scope) {
        Scope.Variable variable = scope.variable(name);
        try {
            Object expected =
                    value == null ? null : new TextParser(variable.type(), TextStyle.PLAIN).read(value.text());
            return Objects.deepEquals(expected, variable.value())
                    ? List.of()
                    : List.of("expected " + shown(value) + ", but it is " + shown(variable.text()));
        } catch (BadValue wrong) {
            throw new Mistake(wrong.about(String.valueOf(value)) + ". Write "
                    + variable.type().withArticle() + ".");
        }
    }

    private static String shown(@Nullable Expanded text) {
        return text == null ? "NULL" : Wording.quoted(text.text());
    }
}
