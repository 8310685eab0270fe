package dev.tributary.connection.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SqlScriptTest {
    private static List<BoundSql> parse(String database, String text) {
        return new SqlScript(text, Dialect.of("jdbc:" + database + ":"), Set.of("due-date", "run.id")::contains)
                .statements(true);
    }

    private static List<String> split(String database, String text) {
        return parse(database, text).stream().map(BoundSql::prepared).toList();
    }

    @Test
    void quotesAndCommentsHideSemicolonsAndNames() {
        assertThat(split("h2", "a ';:x''' \";\" -- ;:x\n b; /* ; /* ; */ ; */ c $$;:x$$;; // ;\n"))
                .containsExactly("a ';:x''' \";\" -- ;:x\n b", "c $$;:x$$");
        assertThat(split("postgresql", "a $f$ ; $$ $f$ E'\\';' '\\'; b$c$; d"))
                .containsExactly("a $f$ ; $$ $f$ E'\\';' '\\'", "b$c$", "d");
        assertThat(split("mariadb", "a '\\';' `;` # ;\n; 1--1; /*!40101 b */;"))
                .containsExactly("a '\\';' `;`", "1--1", "/*!40101 b */");
        assertThat(split("sqlite", "a [;]; create trigger t begin b; c; end; d"))
                .containsExactly("a [;]", "create trigger t begin b; c; end", "d");
    }

    @Test
    void sqlServerSplitsOnlyAtGo() {
        assertThat(split("sqlserver", "a; b\r\n go -- now\r\nc '\nGO\n' [\nGO\n]\ngoto x\nGO"))
                .containsExactly("a; b", "c '\nGO\n' [\nGO\n]\ngoto x");
        assertThat(parse("sqlserver", "a\r\nGO\r\n\r\nb"))
                .extracting(BoundSql::line)
                .containsExactly(1, 4);
    }

    @Test
    void namesAreToldFromOtherColons() {
        BoundSql sql = parse("postgresql", "x=:a::int, y[1:n], :due-date, :b-1, :run.id, z := 1, j ? 'k'")
                .get(0);
        assertThat(sql.prepared()).isEqualTo("x=?::int, y[1:n], ?, ?-1, ?, z := 1, j ?? 'k'");
        assertThat(sql.names()).containsExactly("a", "due-date", "b", "run.id");
    }

    @Test
    void mistakesSayWhatToWrite() {
        assertThatThrownBy(() -> parse("h2", "a = '${who}'")).hasMessageContaining("Write :who");
        assertThatThrownBy(() -> parse("h2", "a = ?")).hasMessageContaining("Write :name");
        assertThatThrownBy(() -> parse("h2", "a\nb = 'x")).hasMessageContaining("line 2");
    }
}
