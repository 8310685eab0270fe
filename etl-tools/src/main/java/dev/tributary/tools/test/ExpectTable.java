package dev.tributary.tools.test;

import static java.util.Objects.requireNonNull;

import dev.tributary.binding.ElementBinder;
import dev.tributary.binding.FlowBinder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.driver.Driver;
import dev.tributary.driver.Step;
import dev.tributary.element.Declaration;
import dev.tributary.plan.Component;
import dev.tributary.runtime.Session;
import dev.tributary.spec.Body;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Unexpanded;
import dev.tributary.tools.test.rows.RowOrder;
import dev.tributary.tools.test.rows.SeenRows;
import dev.tributary.tools.test.rows.WrittenRows;
import dev.tributary.xml.Tag;
import dev.tributary.xml.XmlElement;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("The rows of a table or a query, once the package has ended.")
@Element("expect-table")
public record ExpectTable(
        Position position,
        @Doc("A `jdbc-connection` of the test.") @Fixed String connection,
        @Doc("The table.") @Nullable Unexpanded table,
        @Doc("A query, in place of a table.") @Nullable Unexpanded query,

        @Doc("Whether the rows must come in this order.") @Default("any")
        RowOrder order,

        @Doc("The rows, as in `<expect>`.") @Body String text) {

    public ExpectTable {
        if ((table == null) == (query == null)) {
            throw new Mistake("it needs either table or query. Give it one of them.");
        }
        WrittenRows.parse(text, position);
    }

    List<String> differences(ElementBinder root, Session session) {
        Tag tag =
                new Tag("expect-table").set("connection", connection).set("table", table == null ? null : table.text());
        XmlElement source = (query == null ? tag : tag.add(new Tag("query").text(query.text()))).toElement(position);
        ElementBinder binder = root.forTask(source);
        SeenRows seen = new SeenRows(WrittenRows.parse(text, position), order);
        Class<?> type = requireNonNull(root.context().catalog().find("jdbc-source", List.of(Component.class)));
        List<Step> steps = FlowBinder.bindInto(
                List.of(new Declaration<>(source, type.asSubclass(Component.class))), binder, seen::watch);
        if (binder.problems().errorCount() > 0) {
            throw binder.problems().toFailure();
        }
        new Driver(steps, session).run();
        return seen.differences(session.secrets());
    }
}
