package dev.tributary.ssis;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the XML of small packages. Ports have names that no designer uses, so nothing can depend on them. */
final class Dtsx {
    private Dtsx() {}

    static String pack(String... parts) {
        return "<DTS:Executable xmlns:DTS='www.microsoft.com/SqlServer/Dts' DTS:refId='Package' DTS:ObjectName='Test' DTS:LocaleID='1033'>"
                + "<DTS:Property DTS:Name='PackageFormatVersion'>6</DTS:Property>" + String.join("", parts)
                + "</DTS:Executable>";
    }

    static String list(String tag, String... items) {
        return "<" + tag + ">" + String.join("", items) + "</" + tag + ">";
    }

    static String connection(String name, String kind, String attributes, String settings) {
        return "<DTS:ConnectionManager DTS:ObjectName='%s' DTS:DTSID='{%s}' DTS:CreationName='%s'><DTS:ObjectData><DTS:ConnectionManager %s>%s</DTS:ConnectionManager></DTS:ObjectData></DTS:ConnectionManager>"
                .formatted(name, name, kind, attributes, settings);
    }

    static String database() {
        return connection(
                "db", "OLEDB", "ConnectionString='Data Source=.;Initial Catalog=shop;Provider=SQLNCLI11.1;'", "");
    }

    /** A file called NAME.csv with a header, commas and no qualifier. */
    static String file(String name, String... columns) {
        StringBuilder fields = new StringBuilder();
        for (int at = 0; at < columns.length; at++) {
            fields.append("<DTS:FlatFileColumn ObjectName='%s' TextQualified='True' ColumnDelimiter='%s'/>"
                    .formatted(columns[at], at + 1 < columns.length ? "_x002C_" : "_x000A_"));
        }
        return connection(
                name,
                "FLATFILE",
                "Format='Delimited' ColumnNamesInFirstDataRow='True' TextQualifier='_x003C_keine_x003E_' CodePage='1252' ConnectionString='"
                        + name + ".csv'",
                list("DTS:FlatFileColumns", fields.toString()));
    }

    static String variable(String name, int type, String value) {
        return "<DTS:Variable Namespace='User' ObjectName='%s'><DTS:VariableValue DataType='%d'>%s</DTS:VariableValue></DTS:Variable>"
                .formatted(name, type, value);
    }

    static String task(String name, String type, String content) {
        return "<DTS:Executable refId='%s' ObjectName='%s' ExecutableType='%s'>%s</DTS:Executable>"
                .formatted(name, name, type, content);
    }

    static String sql(String name, String text, String attributes, String bindings) {
        return task(
                name,
                "Microsoft.ExecuteSQLTask",
                list(
                        "DTS:ObjectData",
                        "<SqlTaskData Connection='{db}' SqlStatementSource=\"%s\" %s>%s</SqlTaskData>"
                                .formatted(text, attributes, bindings)));
    }

    static String assign(String name, String expression) {
        return task(
                name,
                "Microsoft.ExpressionTask",
                list("DTS:ObjectData", "<ExpressionTask Expression='" + expression + "'/>"));
    }

    static String then(String from, String to, String attributes) {
        return "<DTS:PrecedenceConstraint From='%s' To='%s' %s/>".formatted(from, to, attributes);
    }

    /** Paths are written like {@code a.0>b.0 b.error>c.0}. */
    static String flow(String name, String paths, String... components) {
        String links = paths.replaceAll("([^ >]+)>([^ >]+)", "<path startId='out $1' endId='in $2'/>");
        return task(
                name,
                "SSIS.Pipeline.3",
                list("DTS:ObjectData", list("pipeline", list("components", components), list("paths", links))));
    }

    /** Written like {@code Name=value|Other=value}. */
    static String properties(String pairs) {
        return list("properties", pairs.replaceAll("([^=|]+)=([^|]*)\\|?", "<property name='$1'>$2</property>"));
    }

    static String component(
            String name, String classId, String connection, String properties, String inputs, String outputs) {
        return "<component refId='%s' name='%s' componentClassID='%s'>".formatted(name, name, classId)
                + properties(properties)
                + (connection.isEmpty()
                        ? ""
                        : "<connections><connection connectionManagerID='Package.ConnectionManagers[" + connection
                                + "]'/></connections>")
                + list("inputs", inputs) + list("outputs", outputs) + "</component>";
    }

    static String input(String id, String... columns) {
        return port("input", "in " + id, "", columns);
    }

    static String output(String id, String attributes, String... columns) {
        return port("output", "out " + id, attributes, columns);
    }

    /** Columns that are mapped to a file or a table get their external ones. */
    private static String port(String kind, String id, String attributes, String... columns) {
        String external = Pattern.compile("externalMetadataColumnId='([^']*/([^']*))'")
                .matcher(String.join("", columns))
                .results()
                .map(found ->
                        "<externalMetadataColumn refId='%s' name='%s'/>".formatted(found.group(1), found.group(2)))
                .collect(joining());
        return "<%s refId='%s' name='%s' %s>".formatted(kind, id, id.replace('.', ' '), attributes)
                + list(kind + "Columns", columns) + list("externalMetadataColumns", external) + "</" + kind + ">";
    }

    /** The lineage is like {@code source[name]}, and the type like {@code wstr' length='5}. */
    static String gives(String lineage, String type, String properties) {
        return "<outputColumn lineageId='%s' name='%s' dataType='%s'>%s</outputColumn>"
                .formatted(lineage, nameIn(lineage), type, properties(properties));
    }

    static String takes(String lineage, String properties) {
        return "<inputColumn refId='taken %s' lineageId='%s'>%s</inputColumn>"
                .formatted(lineage, lineage, properties(properties));
    }

    static String maps(String owner, String lineage, String external) {
        return "<inputColumn lineageId='%s' externalMetadataColumnId='%s/%s'/>".formatted(lineage, owner, external);
    }

    private static String nameIn(String lineage) {
        return lineage.replaceAll(".*\\[|]", "");
    }

    /** Columns are written like {@code id i4}. */
    static String read(String name, String... columns) {
        return output(
                name + ".0",
                "",
                Stream.of(columns)
                        .map(column -> column.split(" ", 2))
                        .map(column -> gives(
                                name + "[" + column[0] + "]",
                                column[1] + "' externalMetadataColumnId='" + name + "/" + column[0],
                                ""))
                        .toArray(String[]::new));
    }

    static String source(String file, String... columns) {
        return component(file, "{D23FD76B-F51D-420F-BBCB-19CBF6AC1AB4}", file, "", "", read(file, columns));
    }

    static String written(String name, String... lineages) {
        return input(
                name + ".0",
                Stream.of(lineages)
                        .map(lineage -> maps(name, lineage, nameIn(lineage)))
                        .toArray(String[]::new));
    }

    static String destination(String file, String... lineages) {
        return component(file, "DTSAdapter.FlatFileDestination.3", file, "", written(file, lineages), "");
    }

    static String only(String connections, String... tasks) {
        return pack(list("DTS:ConnectionManagers", connections), list("DTS:Executables", tasks));
    }

    /** A task called show, which writes the variable {@code trail} to out.csv. */
    static String showTrail() {
        return flow(
                "show",
                "q.0>out.0",
                component(
                        "q",
                        "Microsoft.OLEDBSource",
                        "db",
                        "AccessMode=2|SqlCommand=select cast(? as varchar) t|ParameterMapping=\"0:Input\",User::trail;",
                        "",
                        read("q", "t nText")),
                destination("out", "q[t]"));
    }
}
