package dev.tributary.jdbc.replicate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class EveryPairReplicateTest extends ReplicaFixture {
    private static final LocalDateTime MOMENT = LocalDateTime.parse("2024-03-31T02:30:00.123456");

    static Stream<Arguments> pairs() {
        return Stream.of(Brand.values())
                .flatMap(from -> Stream.of(Brand.values()).map(to -> Arguments.of(from, to)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void copiesAndThenFollows(Brand from, Brand to) throws Exception {
        open(from, to);
        source.run("""
                create table things (id bigint primary key, small smallint not null, flag {flag}, price decimal(12,3), ratio {float},
                    label {name:9}, body {text}, bytes {bytes}, born date, stamp {moment}, tag {uuid});
                create table codes (code {key:5}, part int, n int, stamp {moment}, primary key (code, part));
                create table notes (n int)""");
        source.insert(
                "things",
                Long.MAX_VALUE,
                -32768,
                true,
                new BigDecimal("-123456789.125"),
                0.1 + 0.2,
                "é\t\\'\"\n漢",
                "😀\r\n\\N ",
                new byte[] {0, -1, 92},
                LocalDate.of(1900, 2, 28),
                MOMENT,
                UUID.fromString("0a1b2c3d-0000-4000-8000-00000000abcd"));
        source.insert(
                "things",
                2,
                0,
                false,
                BigDecimal.ZERO,
                -1e300,
                "",
                "",
                new byte[0],
                LocalDate.of(9999, 12, 31),
                MOMENT.minusDays(9),
                new UUID(0, 0));
        source.run("insert into things (id, small) values (3, 3); insert into notes values (1), (1), (null)");
        for (String code : List.of("a", "A", "á")) {
            source.insert("codes", code, 1, 1, MOMENT);
        }
        String following = "cursor='stamp' deletes='true'";
        replicate(following).succeeds("3 rows inserted");
        assertSameRows();
        assertThat(replicate(following).succeeds("replaced with 3 rows").log().toLowerCase(Locale.ROOT))
                .contains("things: nothing new", "codes: nothing new");

        source.insert("codes", "b", 1, 2, MOMENT.minusMinutes(59));
        source.run("""
                update things set small = 4 where id = 3; delete from things where id = 2; update things set label = 'É' where small < 0;
                update codes set n = 7 where code = 'A'; delete from codes where code = 'a'; delete from notes where n = 1""");
        replicate(following).succeeds("0 rows inserted, 2 updated, 1 deleted", "1 row inserted, 1 updated, 1 deleted");
        assertSameRows();
        assertThat(target.tables()).containsExactly("codes", "notes", "things");
        assertThatThrownBy(() -> target.run("insert into things (id, small) values (3, 3)"))
                .isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> target.run("insert into things (id) values (4)"))
                .isInstanceOf(SQLException.class);
    }

    private void assertSameRows() {
        String things = declare(
                "id int64; small int32; flag boolean; price decimal(12,3); ratio float64; label string; body string; bytes binary; born date; stamp timestamp; tag uuid");
        String codes = declare("code string; part int32; n int32; stamp timestamp");
        StringBuilder flows = new StringBuilder();
        for (String side : List.of("shop", "warehouse")) {
            flows.append(export(side, "things", "id", things))
                    .append(export(side, "codes", "code", codes))
                    .append(export(side, "notes", "n", declare("n int32")));
        }
        project.runPackage(connections() + flows).succeeds();
        for (String table : List.of("things", "codes", "notes")) {
            assertThat(project.read("warehouse-" + table + ".csv")).isEqualTo(project.read("shop-" + table + ".csv"));
        }
    }

    private static String declare(String columns) {
        return columns.replaceAll("(\\w+) ([^;]+)(; |$)", "<column name='$1' type='$2'/>");
    }

    private static String export(String side, String table, String order, String columns) {
        return "<dataflow><jdbc-source connection='%s' table='%s' order-by='%s'>%s</jdbc-source><csv-destination path='%1$s-%2$s.csv' /></dataflow>"
                .formatted(side, table, order, columns);
    }
}
