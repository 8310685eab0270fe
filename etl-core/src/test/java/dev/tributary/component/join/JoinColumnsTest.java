package dev.tributary.component.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Columns;
import dev.tributary.plan.KeyPairs;
import dev.tributary.plan.Port;
import dev.tributary.plan.SortKeys;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinColumnsTest {
    private static final Port LEFT = sorted("k", "l", "both");
    private static final Port RIGHT = sorted("k", "r", "both");

    /** Every column is required, and the rows are in the order of the first two. */
    private static Port sorted(String... names) {
        Schema schema = new Schema(
                Stream.of(names).map(name -> new Column(name, Type.INT32, true)).toList());
        return new Port(
                names[1], schema, SortKeys.parse(names[0] + ", " + names[1]).resolve(schema, Collation.BINARY));
    }

    private static JoinColumns join(JoinType type, String columns) {
        return new JoinColumns(
                Columns.parse(columns), LEFT, RIGHT, new JoinKeys(KeyPairs.parse("k"), LEFT, RIGHT), type);
    }

    @ParameterizedTest
    @CsvSource({"INNER, k l r, k l", "LEFT, k l, k l", "RIGHT, k r, k", "FULL, k, k"})
    void aSideThatMayLackItsRowIsNeitherRequiredNorInOrder(JoinType type, String required, String order) {
        JoinColumns columns = join(type, "r, k, l");
        assertThat(columns.schema().columns())
                .filteredOn(Column::required)
                .map(Column::name)
                .containsExactlyInAnyOrder(required.split(" "));
        assertThat(columns.schema().columnsAt(columns.ordering().columns()))
                .map(Column::name)
                .containsExactly(order.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            right.*                 | k r both
            right.*, left.l         | k r both l
            right.*, left.k as lk   | k r both lk
            """)
    void oneStarKeepsItsOwnKey(String columns, String names) {
        assertThat(join(JoinType.INNER, columns).schema().names()).containsExactly(names.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INNER | *      | the output would have both twice
            INNER | both   | both inputs have "both"
            INNER | booth  | Did you mean "both"?
            SEMI  | right.k | only the left's columns
            """)
    void aNameThatIsNotOneColumnIsAMistake(JoinType type, String columns, String message) {
        assertThatThrownBy(() -> join(type, columns))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining(message);
    }
}
