package dev.tributary.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextStyle;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.check.Context;
import dev.tributary.expression.eval.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RandomExpressionTest {
    private static final Schema COLUMNS = PlainExpressions.COLUMNS;

    @Property(tries = 3000, seed = "11")
    void aBatchGivesWhatEachRowGivesAlone(@ForAll long seed) throws BadValue {
        Random random = new Random(seed);
        PlainExpressions generator = new PlainExpressions(random);
        PlainExpressions.Plain plain = generator.any(1 + random.nextInt(4));
        List<Object[]> rows = Stream.generate(() ->
                        COLUMNS.columns().stream().map(generator::valueFor).toArray())
                .limit(1 + random.nextInt(random.nextBoolean() ? 4 : 60))
                .toList();
        Expression expression = Formula.parse(plain.text())
                .bind(new Context(
                        COLUMNS, name -> null, Collation.BINARY, TextStyle.of(null, null), warning -> {}, List.of()));

        List<RowFault> faults = new ArrayList<>();
        Vector values = expression.evaluate(batchOf(rows), 0, faults);

        String[] actual = new String[rows.size()];
        Arrays.setAll(actual, row -> show(Values.get(expression.type(), values, row)));
        assertThat(expression.mayBeNull()
                        || !faults.isEmpty()
                        || !Arrays.asList(actual).contains("null"))
                .isTrue();
        faults.forEach(fault -> actual[fault.row()] += " " + fault.code());
        assertThat(actual)
                .as(plain.text())
                .containsExactlyElementsOf(
                        rows.stream().map(row -> expected(plain, row)).toList());
    }

    private static String expected(PlainExpressions.Plain plain, Object[] row) {
        try {
            return show(plain.value().apply(row));
        } catch (PlainExpressions.Failure failure) {
            return "null " + failure.getMessage();
        }
    }

    private static String show(Object value) {
        return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }

    private static Batch batchOf(List<Object[]> rows) throws BadValue {
        Vector[] vectors = new Vector[COLUMNS.size()];
        for (int column = 0; column < vectors.length; column++) {
            VectorBuilder builder = new VectorBuilder(rows.size());
            for (Object[] row : rows) {
                Values.append(COLUMNS.type(column), row[column], builder);
            }
            vectors[column] = builder.build();
        }
        return new Batch(rows.size(), vectors);
    }
}
