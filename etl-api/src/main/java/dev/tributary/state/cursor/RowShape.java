package dev.tributary.state.cursor;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.convert.Converter;
import dev.tributary.data.text.TextStyle;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns by which rows are told apart: the source's, and then its cursor. To be compared with those that an earlier
 * run gave, rows are put in the shape that they had then.
 */
record RowShape(List<Part> parts) {
    private static final Pattern KEY = Pattern.compile("0|-?[1-9]\\d*|[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}");

    /** {@code name} is that at the source, numbered if it is read twice. The cursor's is empty. */
    record Part(String name, Type type, String format) {}

    static RowShape of(List<SourceColumn> columns, Type cursor) {
        List<Part> parts = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (SourceColumn column : columns) {
            String name = column.nameAtSource().toLowerCase(Locale.ROOT);
            int before = Collections.frequency(names, name);
            names.add(name);
            parts.add(new Part(name + "#" + before, column.type(), Objects.requireNonNullElse(column.format(), "")));
        }
        parts.add(new Part("", cursor, ""));
        return new RowShape(parts);
    }

    static RowShape readFrom(DataInput data) throws IOException {
        List<Part> parts = new ArrayList<>();
        for (int left = data.readInt(); left > 0; left--) {
            parts.add(new Part(data.readUTF(), Type.parse(data.readUTF()), data.readUTF()));
        }
        return new RowShape(parts);
    }

    void writeTo(DataOutput data) throws IOException {
        data.writeInt(parts.size());
        for (Part part : parts) {
            data.writeUTF(part.name);
            data.writeUTF(part.type.toString());
            data.writeUTF(part.format);
        }
    }

    /** Those of the parts, and then text that has a row's refused values. */
    List<Type> types() {
        return Stream.concat(parts.stream().map(Part::type), Stream.of(Type.STRING))
                .toList();
    }

    /** Adds the parts in which some row has text that a whole number or a UUID would not be written as. */
    void findFreeText(Batch rows, BitSet found) {
        for (int part = 0; part < parts.size(); part++) {
            Vector text = rows.column(part);
            for (int row = 0; parts.get(part).type.isText() && !found.get(part) && row < rows.size(); row++) {
                found.set(
                        part,
                        !text.isNull(row) && !KEY.matcher(text.getString(row)).matches());
            }
        }
    }

    /** How to put rows of another shape in this one, whose rows had {@code freeText} in those parts. */
    Fitting fitting(RowShape other, BitSet freeText) {
        List<String> names = other.parts.stream().map(Part::name).toList();
        int[] sources = new int[parts.size()];
        Arrays.setAll(sources, at -> {
            int source = names.indexOf(parts.get(at).name);
            return source >= 0 && canRestore(other.parts.get(source), parts.get(at), freeText.get(at)) ? source : -1;
        });
        return new Fitting(other, this, sources);
    }

    /** Most text cannot be had back from its value: 7 may have been 007. */
    private static boolean canRestore(Part now, Part before, boolean wasFreeText) {
        boolean isKey = !wasFreeText && (now.type.isInteger() || now.type.equals(Type.UUID));
        return now.format.equals(before.format)
                && (now.type.isText() || !before.type.isText() || isKey)
                && Converter.isPossible(now.type, before.type, true);
    }

    /** Gives rows in the {@link #types} of a shape. */
    static final class Fitting {
        private final RowShape from;
        private final RowShape to;

        /** For each part, the column that it is made from, or -1. */
        private final int[] sources;

        private Fitting(RowShape from, RowShape to, int[] sources) {
            this.from = from;
            this.to = to;
            this.sources = sources;
        }

        /** The parts that cannot be filled in. They are NULL. */
        int[] lost() {
            return IntStream.range(0, sources.length)
                    .filter(part -> sources[part] < 0)
                    .toArray();
        }

        Batch apply(Batch rows, List<RowFault> refused) {
            Vector[] fitted = new Vector[sources.length + 1];
            String[] refusals = new String[rows.size()];
            for (int at = 0; at < sources.length; at++) {
                int source = sources[at];
                List<RowFault> misfits = new ArrayList<>();
                fitted[at] = source < 0 ? Vector.allNull(rows.size()) : converted(rows, source, at, misfits);
                // The earlier type could not hold the value, so this is not the row that was given.
                for (RowFault misfit : misfits) {
                    note(refusals, misfit.row(), "?");
                }
                for (RowFault fault : refused) {
                    if (source >= 0 && fault.column() == source) {
                        note(refusals, fault.row(), at + "=" + fault.value() + "\0");
                    }
                }
            }
            VectorBuilder texts = new VectorBuilder(rows.size());
            for (String refusal : refusals) {
                if (refusal == null) {
                    texts.appendNull();
                } else {
                    texts.appendString(refusal);
                }
            }
            fitted[sources.length] = texts.build();
            return new Batch(rows.size(), fitted);
        }

        private static void note(String[] refusals, int row, String text) {
            refusals[row] = refusals[row] == null ? text : refusals[row] + text;
        }

        private Vector converted(Batch rows, int source, int part, List<RowFault> misfits) {
            Type now = from.parts.get(source).type;
            Type before = to.parts.get(part).type;
            return now.equals(before)
                    ? rows.column(source)
                    : new Converter(before, TextStyle.PLAIN, true).convert(rows.column(source), now, source, misfits);
        }
    }
}
