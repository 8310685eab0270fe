package dev.tributary.component.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "ETL_TEST_MARIADB", matches = ".+")
class MariaDbTest extends ServerContract {
    /** Its names have only the Basic Multilingual Plane. */
    @Override
    List<String> awkwardNames() {
        return super.awkwardNames().stream()
                .map(name -> name.replace(" 😀", ""))
                .toList();
    }

    @Override
    String emptyDatabase() throws SQLException {
        String server = System.getenv("ETL_TEST_MARIADB");
        execute(server, "create database " + own + " character set utf8mb4");
        return server.replaceFirst("/\\w+\\?", "/" + own + "?");
    }

    @Override
    String identity() {
        return "int auto_increment primary key";
    }

    @Override
    String sleep() {
        return "select sleep(3600)";
    }

    @Override
    String activity() {
        return "select info as sql_text from information_schema.processlist";
    }

    @Override
    void dropConnectionOnSecondRow() {
        run("<sql connection='db' split='none'>create trigger cut before insert on stock2 for each row if new.id = 2 then kill connection_id(); end if</sql>")
                .succeeds();
    }

    @Test
    void aTableThatCannotRollBackIsRefused() {
        sql("create table t(id int, n int) engine=MyISAM");
        load(ID_N, "1,1\n", "table='t'").fails("cannot roll back");
    }

    @Test
    void itsOwnTypesKeepTheirValues() {
        sql(
                "create table t(id tinyint(1), big bigint unsigned, y year, b bit(9), f float, d double(5,2), w varchar(3) character set latin1)");
        String columns = "id int32; big decimal(20,0); y int32; b int64; f float64; d float64; w string";
        String good = "7,18446744073709551615,2024,300,1234.567,1.25,é\n";
        assertThat(refused(
                        columns,
                        good + "2,1,2024,1,1,1.255,a\n3,1,2024,1,1,1,😀\n4,-1,2024,1,1,1,a\n5,1,24,1,1,1,a\n",
                        "table='t'",
                        "id, error_column"))
                .isEqualTo("2,d\n3,w\n4,big\n5,y\n");
        assertThat(stored("t", columns)).isEqualTo(good);
    }

    @Test
    void aZeroDateIsARowError() {
        sql("create table t(d date, m date, span time); insert into t values ('0000-00-00', '2024-00-00', '30:00:00')");
        flow(source("table='t'", "m date") + "<discard/>").fails("column \"m\"");
        flow(source("table='t'", "span time") + "<discard/>").fails("column \"span\"");
        flow(source("table='t'", "d date") + "<discard/>").fails("0000-00-00");
    }

    @Test
    void aNumberIsNotTakenForThePlaceOfAMember() {
        sql("create table t(id int, grade enum('5', '1'))");
        assertThat(refused("id int32; grade string", "1,2\n2,1\n", "table='t'", "id"))
                .isEqualTo("1\n");
        assertThat(stored("t", "id int32; grade string")).isEqualTo("2,1\n");
    }

    @Test
    void countsThatHideAMatchAreRefused() {
        url += "&useAffectedRows=true";
        load(ID_N, "1,10\n", "table='stock' mode='upsert' key='id'").isInvalid("useAffectedRows");
    }

    @Test
    void keysThatTheCollationEquatesAreOneKey() {
        sql("create table t(name varchar(9) collate utf8mb4_general_ci, n int)");
        String columns = "name string; n int32";
        load(columns, "Jose,1\nJosé,2\nRené,3\nAl,4\nRene,5\n", "table='t' mode='upsert' key='name'")
                .succeeds();
        assertThat(stored("t", columns)).isEqualTo("Al,4\nJose,2\nRené,5\n");
    }
}
