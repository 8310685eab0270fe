package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.ConnectionManager;
import dev.tributary.ssis.scope.Place;
import dev.tributary.ssis.scope.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One component of SSIS while it is converted. It may become several elements, of which one has its name. */
record Part(Pipeline flow, Dts node, String name) {
    Place place() {
        return flow.place;
    }

    Feed input() {
        return input(0);
    }

    Feed input(int index) {
        List<Dts> inputs = node.items("inputs");
        return (index < inputs.size() ? flow.feedInto(inputs.get(index)) : Optional.<Feed>empty())
                .orElseThrow(() -> new Unconvertible("No path leads to its input. Finish it in SSIS, or remove it."));
    }

    List<Dts> inputColumns() {
        return node.child("inputs").child("input").items("inputColumns");
    }

    /** Without the error output. Their names depend on the designer's language, but their order does not. */
    List<Dts> outputs() {
        return node.items("outputs").stream()
                .filter(output -> !output.is("isErrorOut"))
                .toList();
    }

    Dts output(int index) {
        return index < outputs().size() ? outputs().get(index) : Dts.ABSENT;
    }

    List<Dts> outputColumns() {
        return output(0).items("outputColumns");
    }

    Dts errorOutput() {
        return node.items("outputs").stream()
                .filter(output -> output.is("isErrorOut"))
                .findFirst()
                .orElse(Dts.ABSENT);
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
        List<Dts> columns = port.items(port.tag() + "Columns");
        List<Dts> externals = port.items("externalMetadataColumns");
        Predicate<Dts> isKnown = column -> fields.stream()
                .anyMatch(other -> Codes.unescape(other.name()).equals(Codes.unescape(externalName(column))));
        return columns.stream()
                .filter(column -> isKnown.test(column)
                        ? Codes.unescape(externalName(column)).equals(Codes.unescape(field.name()))
                        : externals.size() == fields.size()
                                && externals.indexOf(external(column)) == fields.indexOf(field))
                .findFirst();
    }

    DataType typeOf(Dts column) {
        return DataType.of(flow.origin(column.lineage()));
    }

    ConnectionManager connection() {
        Dts link = node.child("connections").child("connection");
        return place().connection(
                        link.get("connectionManagerRefId", link.get("connectionManagerID")),
                        link.get("connectionManagerID"));
    }

    boolean usesWorkbook() {
        return Components.kind(node).startsWith("excel") || connection().isExcel();
    }

    String database() {
        return connection().database(place());
    }

    String propertyPrefix() {
        return "[" + node.name() + "].";
    }

    /** The expression that sets a property, or empty. */
    String expression(String property) {
        return place().takeExpression(propertyPrefix() + "[" + property + "]");
    }

    /** A property as the text of an attribute. */
    String text(String property) {
        String expression = expression(property);
        return expression.isEmpty()
                ? Tag.literal(node.get(property))
                : place().expressions().template(expression, name);
    }

    SqlText sql() {
        return SqlText.of(node.get("SqlCommand"), expression("SqlCommand"), place());
    }

    int localeId() {
        return node.number("localeId") > 0 ? node.number("localeId") : place().localeId();
    }

    /** Adds the element that stands for the component, and returns it. */
    Tag add(Tag tag, Feed... inputs) {
        return place(tag.set("description", Place.describe(node), ""), name, false, inputs);
    }

    /** Adds a further element, and returns its main output. */
    String help(Tag tag, Feed... inputs) {
        return main(addHelper(tag, inputs));
    }

    Tag addHelper(Tag tag, Feed... inputs) {
        return place(tag, flow.steps.claim(name + " " + tag.kind()), true, inputs);
    }

    private Tag place(Tag tag, String as, boolean isHelper, Feed... inputs) {
        if (inputs.length > 0 && tag.get("inputs").isEmpty() && tag.get("left").isEmpty()) {
            tag.lead("input", inputs[0].reference());
        }
        flow.steps.add(
                tag.lead("name", as),
                isHelper,
                Stream.of(inputs).map(Feed::reference).toList());
        return tag;
    }

    String main(Tag tag) {
        return side(tag, "");
    }

    String side(Tag tag, String output) {
        return flow.steps.output(tag, output);
    }

    /** Adds the component's element, and makes its main output that of the component. */
    void become(Tag tag, Feed result, Feed... inputs) {
        give(result.at(main(add(tag, inputs))));
    }

    void give(Feed result) {
        flow.give(output(0), result);
    }

    /** Adds a {@code derive} if there is anything to compute. */
    Feed derive(Feed input, List<Tag> columns) {
        Feed result = input;
        for (Tag column : columns) {
            result = result.holding(column.get("name"));
        }
        return columns.isEmpty() ? input : result.at(help(new Tag("derive").addAll(columns), input));
    }

    /** The same columns with no rows, for an output that SSIS never uses. */
    Feed nothing(Feed like) {
        return like.at(help(new Tag("filter").set("where", "false"), like));
    }
}
