package dev.tributary.component.compute;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.text.Zones;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.Formula;
import dev.tributary.expression.check.Context;
import dev.tributary.expression.eval.Expression;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

@Doc("Changes the types of columns, in place or into new ones.")
@Element("convert")
public record Convert(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,

        @Doc("The country of the text, such as `de-DE`.") @Nullable
        Locale locale,

        @Doc(Zones.DOC) @Nullable Zones zones,

        @Group ErrorOptions errors,
        @Doc("The columns to convert.") List<Converted> columns)
        implements Component {

    @Element("column")
    public record Converted(
            Position position,

            @Doc("The column to replace, or the name of a new one.") @Fixed
            String name,

            @Doc("Its new type.") @Fixed Type type,

            @Doc("The column to read, if that differs.") @Fixed @Nullable
            String from,

            @Doc("How the text is written, or is to be: `dd/MM/yyyy`, `#,##0.00`.") @Nullable
            String format) {}

    public Convert {
        if (columns.isEmpty()) {
            throw new Mistake("it converts nothing. Add <column name=\"...\" type=\"...\"/>.");
        }
    }

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Context context = new ExpressionOptions(Collation.BINARY, locale, zones).over(rows.schema(), binder);
        Derivation derivation = new Derivation(rows, errors);
        for (Converted column : columns) {
            String source = column.from == null ? column.name : column.from;
            derivation.add(binder.at(column.position, "column", column.name), column.name, () -> {
                int index = rows.schema().indexOf(source);
                Expression converted = Formula.converting(index, column.type, column.format, context);
                return new Derivation.Computation(converted, source + " as " + column.type, index);
            });
        }
        return derivation.toNode(binder);
    }
}
