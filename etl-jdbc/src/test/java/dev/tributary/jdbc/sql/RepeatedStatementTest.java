package dev.tributary.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jdbc.connection.Dialects;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatedStatementTest {
    private static BoundSql parse(String sql) {
        return new SqlScript(sql, Dialects.of("jdbc:sqlite:", List.of()), name -> false).single();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delete from t where id = :id",
                "update t set n = :n + 1, m = n * 2 where n = :old - 1",
                "update t set n = coalesce(:n, n) where id = :id",
                "insert into t values (:id, :n) on conflict (id) do update set n = excluded.n",
                "insert into t values (:id, :n) on duplicate key update n = values(n)",
                "insert into t select :id where not exists (select 1 from t where id = :id)",
                "merge into t using (values (:id)) s(id) on t.id = s.id when not matched then insert values (s.id)"
            })
    void changesNothingTheSecondTime(String sql) {
        assertThat(parse(sql).isIdempotent()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            insert into t(id) values (:id)                                                     > t
            INSERT /* on conflict */ INTO sales.[Order Details] VALUES (:id)                   > sales.[Order Details]
            update "my t" set m = 1, "n" = :n + "n" where id = :id                             > "my t"
            update t set n += :n                                                               > t
            update t set log = concat(log, :n)                                                 > t
            insert into t values (:id, :n) on conflict (id) do update set n = t.n + excluded.n > t
            insert into t values (:id, :n) on duplicate key update n = n + values(n)           > t
            with gone as (delete from a returning *) insert into b select * from gone          > b
            call put(:id)                                                                      > ''
            """)
    void changesItsTablesAgain(String sql, String tables) {
        assertThat(parse(sql).isIdempotent()).isFalse();
        assertThat(String.join(" ", parse(sql).writtenTables())).isEqualTo(tables);
    }
}
