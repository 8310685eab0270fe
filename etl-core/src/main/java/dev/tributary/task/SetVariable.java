package dev.tributary.task;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.VariableScope;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.Formula;
import dev.tributary.expression.eval.Expression;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import dev.tributary.spec.Body;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;

@Doc("Gives a variable the value of an expression.")
@Element("set")
public record SetVariable(
        @Doc("The variable. The value is converted to its type, with nothing cut or rounded.") @Fixed
        String variable,

        @Group ExpressionOptions options,
        @Doc("The expression.") @Body String text)
        implements Task {

    @Override
    public Action bind(Binder binder) {
        Type type = binder.scope().typeToAssign(variable);
        Formula formula = Formula.parse(text);
        formula.bindAs(type, options.overVariables(binder));
        VariableScope scope = ElementBinder.of(binder).scope();
        return session -> scope.update(variable, () -> {
            // Binding reads the variables, and a parallel task may have set this one since.

            Expression expression = formula.bindAs(type, options.overVariables(binder));
            // A file's name stays one, even here.
            boolean readsName = formula.variables().stream()
                    .map(name -> scope.variable(name).text())
                    .anyMatch(read -> read != null && read.hasLiteralWildcard());
            try {
                scope.assign(variable, expression.value());
                if (readsName) {
                    scope.makeLiteral(variable);
                }
            } catch (BadValue unconverted) {
                throw new IllegalStateException("an expression gave a value that is not of its type", unconverted);
            }
        });
    }

    @Override
    public boolean canBeUndone() {
        return true;
    }

    @Override
    public boolean isSafeToRepeat() {
        return true;
    }
}
