package dev.tributary.ssis.component;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.ComponentKinds;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.Document;
import dev.tributary.ssis.scope.DtsExpressions;
import dev.tributary.ssis.scope.DtsScope;
import dev.tributary.ssis.scope.SqlText;
import dev.tributary.xml.Tag;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One component of SSIS while it is converted. It may become several elements, of which one has its name. */
abstract class ComponentConverter {
    final Pipeline flow;
    final DtsScope scope;
    final Dts node;
    final String kind;
    final String name;
    final Errors errors = new Errors(this);

    ComponentConverter(Pipeline flow, Dts node) {
        this.flow = flow;
        this.node = node;
        scope = flow.scope;
        kind = ComponentKinds.of(node);
        name = flow.nameOf(node);
    }

    void note(String text) {
        scope.note(text);
    }

    Feed input() {
        return input(0);
    }

    Feed input(int index) {
        return node.items("inputs").stream()
                .skip(index)
                .findFirst()
                .flatMap(flow::feedInto)
                .orElseThrow(() -> new Unconvertible("No path leads to its input. Finish it in SSIS, or remove it."));
    }

    Dts inputPort() {
        return node.child("inputs").child("input");
    }

    List<Dts> inputColumns() {
        return inputPort().items("inputColumns");
    }

    /** Without the error output. Their names depend on the designer's language, but their order does not. */
    List<Dts> outputs() {
        return where(node.items("outputs"), output -> !output.is("isErrorOut"));
    }

    Dts output(int index) {
        return index < outputs().size() ? outputs().get(index) : Dts.ABSENT;
    }

    List<Dts> outputColumns() {
        return output(0).items("outputColumns");
    }

    /** Those that it may replace, and then those that it adds. */
    List<Dts> allColumns() {
        return Stream.concat(inputColumns().stream(), outputColumns().stream()).toList();
    }

    static List<Dts> where(List<Dts> elements, Predicate<Dts> test) {
        return elements.stream().filter(test).toList();
    }

    /** The column of the file or table that a column is mapped to. */
    Dts external(Dts column) {
        return flow.element(column.get("externalMetadataColumnId"));
    }

    String externalName(Dts column) {
        return external(column).exists() ? external(column).name() : column.name();
    }

    /** The column of a port that is mapped to a file's field. If the field was renamed since, its position tells. */
    Optional<Dts> mappedTo(Dts field, List<Dts> fields, Dts port) {
        List<Dts> externals = port.items("externalMetadataColumns");
        List<String> names = fields.stream().map(Dts::name).map(Codes::unescape).toList();
        return port.items(port.tag() + "Columns").stream()
                .filter(column -> {
                    String stored = Codes.unescape(externalName(column));
                    return names.contains(stored)
                            ? stored.equals(Codes.unescape(field.name()))
                            : externals.size() == fields.size()
                                    && externals.indexOf(external(column)) == fields.indexOf(field);
                })
                .findFirst();
    }

    DataType typeOf(Dts column) {
        return typeOf(column.lineage());
    }

    DataType typeOf(String lineage) {
        return DataType.of(flow.origin(lineage));
    }

    ConnectionManager connection() {
        Dts link = node.child("connections").child("connection");
        String id = link.get("connectionManagerID");
        return scope.connection(link.get("connectionManagerRefId", id), id);
    }

    String database() {
        return connection().database(scope);
    }

    /** The expression that sets a property, or empty. */
    String expression(String property) {
        return scope.takeExpression(Pipeline.propertyPrefix(node) + "[" + property + "]");
    }

    /** A property as the text of an attribute. */
    String text(String property) {
        String expression = expression(property);
        return expression.isEmpty()
                ? Tag.literal(node.get(property))
                : scope.expressions().template(expression, name);
    }

    /** An expression that reads the variable which a property names. */
    String variableIn(String property) {
        return DtsExpressions.reading(node.get(property));
    }

    SqlText sql() {
        return SqlText.of(node.get("SqlCommand"), expression("SqlCommand"), scope);
    }

    int localeId() {
        return node.number("localeId") > 0 ? node.number("localeId") : scope.localeId();
    }

    /** Adds the element that stands for the component, and returns it. */
    Tag add(Tag tag, Feed... inputs) {
        return addStep(tag.set("description", Document.describe(node), ""), name, false, inputs);
    }

    Tag addHelper(Tag tag, Feed... inputs) {
        return addStep(tag, flow.steps.claim(name + " " + tag.kind()), true, inputs);
    }

    private Tag addStep(Tag tag, String as, boolean isHelper, Feed... inputs) {
        if (inputs.length > 0 && tag.get("inputs").isEmpty() && tag.get("left").isEmpty()) {
            tag.lead("input", inputs[0].reference());
        }
        List<String> reads = Stream.of(inputs).map(Feed::reference).toList();
        flow.steps.add(tag.lead("name", as), isHelper, reads);
        return tag;
    }

    /** An output of an element that has been added, with these columns. The main one has no name. */
    Feed outputOf(Tag tag, String side, Feed columns) {
        return columns.at(flow.steps.output(tag, side));
    }

    /** Passes rows through a further element. */
    Feed through(Tag helper, Feed rows) {
        return outputOf(addHelper(helper, rows), "", rows);
    }

    /** Adds the component's element, and makes its main output that of the component. */
    void become(Tag tag, Feed result, Feed... inputs) {
        flow.give(output(0), outputOf(add(tag, inputs), "", result));
    }

    /** Adds a {@code derive} if there is anything to compute. */
    Feed derive(Feed input, List<Tag> columns) {
        return columns.isEmpty() ? input : through(new Tag("derive").addAll(columns), input.holding(namesOf(columns)));
    }

    static List<String> namesOf(List<Tag> columns) {
        return columns.stream().map(column -> column.get("name")).toList();
    }

    /** The same columns with no rows, for an output that SSIS never uses. */
    Feed nothing(Feed like) {
        return through(new Tag("filter").set("where", "false"), like);
    }
}
