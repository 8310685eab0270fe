package dev.tributary.jdbc.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The types that the engine has none for. */
@Tag("slow")
class NativeTypesReplicateTest extends ReplicaFixture {

    /** The first copy, and then every row through a staging table, first unchanged and then changed. */
    private void assertComesAlong(String table) throws SQLException {
        replicate("cursor='v'").succeeds();
        assertAlike(table);
        replicate("cursor='v'").succeeds("nothing new");
        source.run("update " + table + " set v = v + 1");
        replicate("cursor='v'").succeeds("updated");
        assertAlike(table);
    }

    @Test
    void postgresToPostgres() throws Exception {
        open(Brand.POSTGRESQL, Brand.POSTGRESQL);
        source.run("""
                create type mood as enum ('sad', 'it''s \\ ok'); create domain code as varchar(3) not null;
                create table t (id int primary key, v int, a json, b jsonb, c int[][], d interval, e mood, f mood[], g numeric, h timetz, i bit(3),
                    j varbit, k float4, l timestamptz, m date, n code, o money, p point, q int4range, r xml, s inet, u time, w "char", x tsvector,
                    y int generated always as (id * 2) stored, z numeric(60,20), zz code[]);
                insert into t values (1, 1, '{"a":  1, "a": 2}', '[1.10]', '{{1,null},{3,4}}', '-1 year +2 days -00:00:00.000001', 'it''s \\ ok', '{sad}',
                    1.0 / 3 * 1e50, '01:02:03+05:45', '101', '1', 'NaN', 'infinity', '4000-01-01 BC', 'abc', 1.5, '(0.1,2)', '[1,5)', '<a/>b', '::1/64', '24:00', 'x', 'a b',
                    default, 1e39 + 1e-20, '{abc}');
                insert into t (id, v, g, n) values (2, 1, 'NaN', '');
                create table plain (id int primary key, v int, g numeric, k float8, l timestamp, d interval, c char(3), u uuid);
                insert into plain values (1, 1, 'Infinity', '-0', '-infinity', '1 mon -1 day', 'a', gen_random_uuid()), (2, 1, 1.500, 'NaN', null, null, null, null)""");
        assertComesAlong("t");
        assertAlike("plain");
        String types =
                "select format_type(atttypid, atttypmod) from pg_attribute where attrelid = 't'::regclass and attnum > 0 and attname not in ('n', 'zz') order by attnum";
        assertThat(target.rows(types)).isEqualTo(source.rows(types));
        assertThat(target.rows("select conname from pg_constraint where conrelid = 't'::regclass and contype = 'p'"))
                .isEqualTo("t_pkey");

        source.run(
                "alter type mood add value 'meh' before 'sad'; update t set e = 'meh' where id = 2; update plain set g = 1.5 where id = 2");
        replicate("cursor='v'").succeeds();
        assertAlike("t", "plain");
        assertThat(target.rows("select enum_range(null::mood)"))
                .isEqualTo(source.rows("select enum_range(null::mood)"));
    }

    @Test
    void mariaDbToMariaDb() throws Exception {
        open(Brand.MARIADB, Brand.MARIADB);
        source.run("""
                create table t (id bigint unsigned primary key, v int, a time(6), b datetime(6), c date, d year, e bit(64), f enum('2', '1', 'it''s'), g set('a', 'b'),
                    h json, i decimal(65,30), j float, k point, l inet6, m uuid, n tinyint(1), o varchar(3) character set latin1, p timestamp(3) null,
                    q int as (v + 1) virtual, r binary(3), s int(4) zerofill);
                insert into t values (18446744073709551615, 1, '-838:59:58.000001', '0000-00-00', '2020-00-15', 0, 18446744073709551615, '1', 'a,b', '{"a":  1}',
                    12345678901234567890123456789012345.123456789012345678901234567891, 1.2345678, point(1, 2), '::1', uuid(), 7, 'é', '2024-03-31 02:30:00.123', default, 'a', 5);
                insert into t (id, v) values (0, 1)""");
        assertComesAlong("t");
        String exact = "select j * 1e0, hex(e), hex(k), hex(r), cast(c as char), cast(d as char) from t order by id";
        assertThat(target.rows(exact)).isEqualTo(source.rows(exact));

        source.run("alter table t modify f enum('2', '1', 'it''s', 'new'); update t set f = 'new' where id = 0");
        replicate("cursor='v'").succeeds("widened");
        assertAlike("t");
    }

    @Test
    void h2ToH2() throws Exception {
        open(Brand.H2, Brand.H2);
        source.run("""
                create table t (id int primary key, v int, a timestamp(9), b time(9) with time zone, c timestamp(9) with time zone, d interval day to second(9),
                    e int array, f json, g enum('a', 'b'), h decfloat, i numeric(70,35), j real, k clob, l blob, m row(x int, y varchar(3)), n geometry,
                    o date, p char(3), q timestamp(9) array);
                insert into t values (1, 1, '2024-03-31 02:30:00.123456789', '01:02:03.000000001+05:45', '1500-01-01 00:00:00.000000001-08:00', interval '1 02:03:04.000000005' day to second,
                    array[1, null], json '{"a":1}', 'b', 'NaN', 1e34 + 1e-35, 'Infinity', 'x', X'00ff', row(1, 'a'), 'POINT (1 2)', '1582-10-10', 'a',
                    array[timestamp '1582-10-10 02:30:00.123456789']);
                insert into t (id, v, h) values (2, 1, 1e400)""");
        assertComesAlong("t");
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "MARIADB"})
    void copiesInvisibleColumns(Brand from) throws Exception {
        open(from, Brand.H2);
        source.run("create table t (id int, hidden int invisible default 5); insert into t values (1)");
        replicate("").succeeds();
        assertThat(target.table("t")).isEqualTo("1,5");
    }

    @Test
    void sqliteToSqlite() throws Exception {
        open(Brand.SQLITE, Brand.SQLITE);
        source.run("""
                create table t (id integer primary key, v int, a, b varchar(2), c datetime, d int, e decimal(4,1), f "odd;type)");
                insert into t values (1, 1, x'00', 'longer', 1700000000, 'text', 1.25, 1), (2, 1, '007', 7, '2024-01-01T00:00Z', 1e999, '', 2), (3, 1, 1.0, x'', null, 9007199254740993, 1, 3);
                create table s (id int primary key, a any) strict; insert into s values (1, '007')""");
        assertComesAlong("t");
        String stored = "select quote(a), quote(b), quote(c), quote(d), quote(e) from t order by id";
        assertThat(target.rows(stored)).isEqualTo(source.rows(stored));
        assertAlike("s");
    }

    @Test
    void sqlServerToSqlServer() throws Exception {
        open(Brand.SQLSERVER, Brand.SQLSERVER);
        source.run("""
                create table t (id int identity primary key, v int, a datetimeoffset(7), b datetime, c money, d time(7), e tinyint, f varchar(3), g real, h nchar(3));
                insert into t (v, a, b, c, d, e, f, g, h) values (1, '2024-01-01 10:00:00.1234567+05:45', '2024-01-01 10:00:00.003', 1.2345, '01:02:03.1234567', 255, 'é', 0.1, N'漢');
                insert into t (v) values (1)""");
        assertComesAlong("t");
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "SQLITE", "MARIADB"})
    void postgresToAnother(Brand to) throws Exception {
        open(Brand.POSTGRESQL, to);
        source.run("""
                create type mood as enum ('sad');
                create table t (id int primary key, v timestamptz, a jsonb, b text[], c interval, d mood, e bit(3), f numeric, g numeric(50,20), h float4, i char(3));
                insert into t values (1, '2024-03-31 02:30:00.123456+02', '{"a": 1}', '{"a,b",c}', '1 day', 'sad', '101', 1.0 / 3, 1e29 + 1e-20, 0.1, 'a')""");
        replicate("cursor='v'").succeeds();
        assertThat(target.rows("select a, b, c, d, e, g, h, i from t"))
                .isEqualTo(source.rows("select a, b, c, d, e, g, h, trim(i) from t"));
        assertThat(new BigDecimal(target.rows("select f from t"))).isEqualByComparingTo(source.rows("select f from t"));
        replicate("cursor='v'").succeeds("nothing new");

        source.run("insert into t (id, v) values (2, 'infinity')");
        replicate("cursor='v'").fails("column \"v\" in the row with id \"2\"", "outside the years");
        if (to == Brand.MARIADB) {
            source.run("update t set v = now(), f = 1e-31 where id = 2");
            replicate("cursor='v'").fails("would be rounded to 30 decimal places");
            source.run("update t set f = 'NaN' where id = 2");
            replicate("cursor='v'").fails("column \"f\" in the row with id \"2\"", "is not a finite number");
        }
        assertThat(target.rows("select id from t")).isEqualTo("1");
    }

    @Test
    void refusesEveryColumnThatCannotComeBeforeItWrites() throws Exception {
        open(Brand.H2, Brand.POSTGRESQL);
        source.run("create table a (id int); create table b (items int array, pair row(x int), " + "c".repeat(64)
                + " int); create table " + "t".repeat(64) + " (n int)");
        replicate("")
                .fails(
                        "column \"ITEMS\" is of type INTEGER ARRAY",
                        "column \"PAIR\"",
                        "has too long a name",
                        "its name is too long",
                        "<table columns");
        assertThat(target.tables()).isEmpty();
    }
}
