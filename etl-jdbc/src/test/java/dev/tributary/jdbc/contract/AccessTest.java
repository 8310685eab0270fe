package dev.tributary.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AccessTest extends DatabaseContract {
    @Override
    String emptyDatabase() {
        return "jdbc:ucanaccess://data/db.accdb";
    }

    @Override
    String identity() {
        return "counter primary key";
    }

    @Override
    boolean hasChecks() {
        return false;
    }

    /** Access has 28 digits, milliseconds, and no NULL for a Yes/No. */
    @Override
    Map<String, List<String>> samples() {
        Map<String, List<String>> samples = super.samples();
        samples.put("boolean", List.of("true", "false"));
        samples.remove("decimal(38,10)");
        samples.put("decimal(28,10)", List.of("999999999999999999.9999999999", "-0.0000000001", ""));
        samples.put("date", List.of("1899-12-29", "9999-12-31", ""));
        samples.put(
                "timestamp", List.of("2024-03-10 02:30:00", "2024-11-03 01:30:00.5", "9999-12-31 23:59:59.999", ""));
        return samples;
    }

    @Override
    String oddName() {
        return "a; b";
    }

    @Override
    List<String> awkwardNames() {
        return List.of("Zoë İ 東", "order by");
    }

    @Test
    void aNewNameThatTheDriverWouldReadAsSqlIsRefused() {
        load(ID_N, "1,2\n", "table='[a=b]' create='true'").fails("cannot create a table or a column named \"a=b\"");
        load(ID_N, "1,2\n", "table='t' create='true' columns='id as [a&apos;); drop table t; --]'")
                .fails("cannot create a table or a column named");
    }

    @Override
    boolean keepsIdentities() {
        return false;
    }

    @Test
    void whatTheFileWouldChangeIsRefused() {
        sql("create table t(id byte, s single, m currency, d datetime, w numeric(18,0), y yesno)");
        String columns = "id int32; s float64; m decimal(9,5); d date; w int64; y boolean";
        String good = "255,0.1,1.23450,1583-01-01,999999999999999999,true\n";
        String bad =
                "256,,,,,true\n2,0.123456789,,,,true\n3,,1.23456,,,true\n4,,,1500-01-01,,true\n5,,,,1000000000000000000,true\n6,,,,,\n";
        assertThat(refused(columns, good + bad, "table='t'", "error_column")).isEqualTo("id\ns\nm\nd\nw\ny\n");
        assertThat(stored("t", columns)).isEqualTo(good);
    }
}
