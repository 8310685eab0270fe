package dev.tributary.jdbc.source;

import dev.tributary.component.source.Origin;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Position;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Places a fault by the number of its row in the result, and of its column in the source. */
record ResultOrigin(String source, long rowsBefore, Schema schema, Batch rows, List<RowFault> faults)
        implements Origin {
    @Override
    public Position positionOf(int row, int column) {
        return new Position(source, rowsBefore + row + 1, Math.max(0, column) + 1);
    }

    /** The values as a line of CSV, with those that did not fit as the database had them. */
    @Override
    public String textOf(int row) {
        StringJoiner line = new StringJoiner(",");
        for (int column = 0; column < schema.size(); column++) {
            Vector values = rows.column(column);
            String text = values.isNull(row)
                    ? refused(row, column)
                    : TextFormatter.of(schema.type(column)).toString(values, row);
            line.add(org.apache.commons.text.StringEscapeUtils.escapeCsv(text));
        }
        return line.toString();
    }

    private String refused(int row, int column) {
        return faults.stream()
                .filter(fault -> fault.row() == row && fault.column() == column)
                .flatMap(fault -> Stream.ofNullable(fault.value()))
                .findFirst()
                .orElse("");
    }
}
