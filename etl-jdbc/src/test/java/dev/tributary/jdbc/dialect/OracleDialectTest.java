package dev.tributary.jdbc.dialect;

import static dev.tributary.jdbc.dialect.Serverless.binding;
import static dev.tributary.jdbc.dialect.Serverless.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.jdbc.connection.Dialects;
import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** There is no server here. The columns are as Oracle's driver describes them. */
class OracleDialectTest {
    private static final DbColumn NUMBER = column(Types.NUMERIC, "number", 0, -127);
    private static final DbColumn DATE = column(Types.TIMESTAMP, "date", 7, 0);
    private static final DbColumn VARCHAR = column(Types.VARCHAR, "varchar2", 9, 0);
    private static final DbColumn DOUBLE = column(101, "binary_double", 0, 0);

    private final JdbcDialect oracle = Dialects.of("jdbc:oracle:thin:@//db/shop", List.of());
    private String characterSet = "AL32UTF8";

    private String objection(DbColumn column, Type type, String text) throws SQLException {
        try (Connection catalogue = DriverManager.getConnection("jdbc:h2:mem:;NON_KEYWORDS=VALUE")) {
            Sql.execute(
                    catalogue,
                    "CREATE VIEW NLS_DATABASE_PARAMETERS(PARAMETER, VALUE) AS VALUES ('NLS_CHARACTERSET', '"
                            + characterSet + "')");
            return Serverless.objection(oracle, catalogue, column, type, text);
        }
    }

    @Test
    void itsTypesAreReadAsOnesThatHoldThem() {
        assertThat(Stream.of(
                                NUMBER,
                                column(Types.NUMERIC, "number", 38, 0),
                                column(Types.NUMERIC, "number", 126, -127),
                                column(Types.DATE, "date", 7, 0),
                                DOUBLE,
                                column(-101, "timestamp with time zone", 0, 6),
                                column(-102, "timestamp with local time zone", 0, 6))
                        .map(oracle::typeOf))
                .containsExactly(
                        Type.decimal(38, 10),
                        Type.decimal(38, 0),
                        Type.decimal(38, 10),
                        Type.TIMESTAMP,
                        Type.FLOAT64,
                        Type.TIMESTAMPTZ,
                        Type.TIMESTAMPTZ);
    }

    @Test
    void newColumnsHaveTypesThatOracleHas() {
        assertThat(Stream.of(Type.BOOLEAN, Type.INT64, Type.FLOAT64, Type.TIME, Type.string(9), Type.string(5000))
                        .map(type -> oracle.ddlOf(type, false)))
                .containsExactly(
                        "NUMBER(1)", "NUMBER(19)", "BINARY_DOUBLE", "VARCHAR2(16)", "VARCHAR2(9 CHAR)", "CLOB");
        assertThat(Stream.of(Type.BINARY, Type.string(5000), Type.TIMESTAMPTZ).map(type -> oracle.ddlOf(type, true)))
                .containsExactly("RAW(255)", "VARCHAR2(255 CHAR)", "TIMESTAMP(7) WITH LOCAL TIME ZONE");
    }

    @Test
    void nothingIsRounded() throws SQLException {
        DbColumn hundreds = column(Types.NUMERIC, "number", 5, -2);
        DbColumn tenBits = column(Types.NUMERIC, "number", 10, -127);
        assertThat(objection(NUMBER, Type.decimal(20, 15), "0.123456789012345")).isEmpty();
        assertThat(objection(NUMBER, Type.FLOAT64, "NaN")).contains("not a finite");
        assertThat(objection(hundreds, Type.INT32, "1200")).isEmpty();
        assertThat(objection(hundreds, Type.INT32, "1250")).contains("multiple of 100");
        assertThat(objection(tenBits, Type.FLOAT64, "123.4")).isEmpty();
        assertThat(objection(tenBits, Type.FLOAT64, "123.45")).contains("4 significant digits");
        assertThat(objection(DATE, Type.TIMESTAMP, "2024-03-10 02:30:01")).isEmpty();
        assertThat(objection(DATE, Type.TIMESTAMP, "2024-03-10 02:30:01.5")).contains("finer");
        assertThat(objection(column(100, "binary_float", 0, 0), Type.FLOAT64, "0.123456789"))
                .contains("4-byte");
    }

    @Test
    void textIsNotChanged() throws SQLException {
        assertThat(objection(VARCHAR, Type.STRING, "")).contains("would keep NULL");
        assertThat(objection(VARCHAR, Type.STRING, "Łódź")).isEmpty();
        characterSet = "WE8MSWIN1252";
        assertThat(objection(VARCHAR, Type.STRING, "5 €")).isEmpty();
        assertThat(objection(VARCHAR, Type.STRING, "Łódź")).contains("WE8MSWIN1252");
        assertThat(objection(column(Types.NVARCHAR, "nvarchar2", 9, 0), Type.STRING, "Łódź"))
                .isEmpty();
    }

    @Test
    void valuesAreBoundSoThatTheyEqualTheStoredOnes() throws SQLException, BadValue {
        assertThat(binding(oracle, column(Types.CHAR, "char", 4, 0), Type.STRING, "a"))
                .isEqualTo("setObject[1, a, 999]");
        assertThat(binding(oracle, column(Types.NCHAR, "nchar", 4, 0), Type.STRING, "a"))
                .isEqualTo("setNString[1, a   ]");
        assertThat(binding(oracle, DOUBLE, Type.FLOAT64, "1e300")).isEqualTo("setObject[1, 1.0E300, 101]");
        assertThat(binding(oracle, NUMBER, Type.BOOLEAN, "true")).isEqualTo("setInt[1, 1]");
    }

    /** The others are a deadlock, a lock, a full tablespace, a rollback, a bad character in the SQL and a lost server. */
    @Test
    void onlyErrorsAboutTheRowAreRefusals() {
        assertThat(IntStream.of(1, 1400, 2291, 12899, 20001, 60, 54, 1653, 2091, 911, 3113)
                        .filter(code -> oracle.errors().isRefusal(new SQLException("", "22019", code))))
                .containsExactly(1, 1400, 2291, 12899, 20001);
    }

    @Test
    void itsDriverIsNamed(@TempDir Path folder) {
        new Project(folder)
                .validatePackage("<jdbc-connection name='db' url='jdbc:oracle:thin:@//db/shop'/>")
                .isInvalid("<artifactId>ojdbc17</artifactId>");
    }
}
