package dev.tributary.component.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqliteTest extends DatabaseContract {
    @Override
    String emptyDatabase() {
        return "jdbc:sqlite:data/db.sqlite";
    }

    @Override
    String identity() {
        return "integer primary key autoincrement";
    }

    @Test
    void affinityChangesNoValue() {
        sql("create table t(id int, amount decimal(20,2), code string, loose)");
        String columns = "id int32; amount decimal(20,2); code string; loose string";
        assertThat(refused(
                        columns,
                        "1,123456789012345678.91,a,a\n2,1,007,a\n3,1.10,7,007\n",
                        "table='t'",
                        "id, error_column"))
                .isEqualTo("1,amount\n2,code\n");
        assertThat(stored("t", columns)).isEqualTo("3,1.10,7,007\n");
    }

    @Test
    void aTriggerIsOneStatement() {
        sql(
                STOCK
                        + "; create trigger guard before insert on stock begin select case when new.n = 13 then raise(abort, 'unlucky') end; end; delete from stock");
        assertThat(refused(ID_N, "1,13\n2,14\n", "table='stock'", "error_message"))
                .contains("unlucky")
                .hasLineCount(1);
    }
}
