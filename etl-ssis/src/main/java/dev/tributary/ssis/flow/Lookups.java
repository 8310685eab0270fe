package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Lookup transformation. */
final class Lookups {
    private Lookups() {}

    static void lookup(Part part) {
        Feed input = part.input();
        Tag tag = new Tag("lookup");
        Map<String, DataType> types = new LinkedHashMap<>();
        List<String> keys = new ArrayList<>();
        boolean hasTextKey = false;
        for (Dts column : part.inputColumns()) {
            String key = column.get("JoinToReferenceColumn");
            if (!key.isEmpty()) {
                keys.add(Names.paired(input.nameOf(column), key));
                types.put(key, part.typeOf(column));
                hasTextKey |= part.typeOf(column).isText();
            }
        }
        if (keys.isEmpty()) {
            throw new Unconvertible("It has no keys. Finish it in SSIS.");
        }
        Feed result = input;
        List<String> added = new ArrayList<>();
        for (Dts column : Stream.concat(part.inputColumns().stream(), part.outputColumns().stream())
                .toList()) {
            String source = column.get("CopyFromReferenceColumn");
            if (!source.isEmpty()) {
                result = result.with(
                        column.lineage(),
                        result.free(part.flow().origin(column.lineage()).name()));
                added.add(Names.renamed(source, result.nameOf(column)));
                types.putIfAbsent(source, part.typeOf(column));
            }
        }
        Feed[] inputs;
        if (part.node().number("ConnectionType") == 1) {
            inputs = inFile(part, tag, declare(new Tag("cache-source").set("path", Caches.pathOfCache(part)), types));
        } else if (part.connection().isExcel()) {
            inputs = inFile(
                    part,
                    tag,
                    declare(Workbooks.sheet(part, Workbooks.queried(part.node().get("SqlCommand"))), types));
        } else {
            inputs = inDatabase(part, tag, types, hasTextKey);
        }
        boolean hasNoMatchOutput = part.node().number("NoMatchBehavior") == 1;
        String noMatch = hasNoMatchOutput
                ? "redirect"
                : Errors.redirects(part.output(0)) ? "error" : Errors.ignores(part.output(0)) ? "ignore" : "fail";
        tag.set("on", String.join(", ", keys))
                .set("columns", String.join(", ", added))
                .set("duplicates", "first")
                .set("no-match", noMatch, "fail");
        part.become(tag, result, inputs);
        if (hasNoMatchOutput) {
            part.flow().give(part.output(1), input.at(part.side(tag, "no-match")));
        } else if (part.flow().hasPath(part.output(1))) {
            part.flow().give(part.output(1), part.nothing(input));
        }
        if (noMatch.equals("error")) {
            Errors.give(part, input.at(part.side(tag, "error")), true);
        } else {
            Errors.giveNone(part, input);
        }
    }

    private static Feed[] inFile(Part part, Tag tag, Tag source) {
        String reference = part.help(source);
        tag.set("reference", reference).set("nulls-equal", true);
        return new Feed[] {part.input(), Feed.empty().at(reference)};
    }

    private static Feed[] inDatabase(Part part, Tag tag, Map<String, DataType> types, boolean hasTextKey) {
        tag.set("connection", part.database());
        if (part.node().number("CacheType") == 0) {
            tag.set("nulls-equal", true);
        } else {
            String selection = part.node().get("SqlCommandParam").replaceFirst("(?is).*\\[refTable]\\s*where\\s", "");
            if (!selection.matches("(?is)(?:\\s*\\[refTable]\\.\\[[^\\]]*]\\s*=\\s*\\?\\s*(?:and)?)*")) {
                throw new Unconvertible(
                        "Its SQL was changed to match on more than equal keys. For a range of dates, use <lookup at valid-from valid-to>.");
            }
            tag.set("cache", "partial");
            if (hasTextKey) {
                compareAsDatabase(part, tag);
            }
        }
        declare(tag.add(part.sql().bind(List.of(), Map.of()).asQuery(part.place())), types);
        return new Feed[] {part.input()};
    }

    static void compareAsDatabase(Part part, Tag lookup) {
        lookup.set("collation", part.connection().isSqlServer() ? "ignore-case" : "binary", "binary");
        part.place()
                .note(
                        "In SSIS the database compared these keys. collation follows its usual setting, but trailing spaces count here.");
    }

    /** Text has no length here, since the reference may be wider than the column that it is joined to. */
    static Tag declare(Tag tag, Map<String, DataType> types) {
        types.forEach((name, type) -> tag.add(Tag.column(name).set("type", type.isText() ? "" : type.ours(), "")));
        return tag;
    }
}
