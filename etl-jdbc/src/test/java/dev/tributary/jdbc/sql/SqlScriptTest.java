package dev.tributary.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.connection.Dialects;
import dev.tributary.testing.Damage;
import dev.tributary.testing.Dice;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqlScriptTest {
    private static List<BoundSql> parse(String database, String text) {
        return new SqlScript(
                        text, Dialects.of("jdbc:" + database + ":", List.of()), Set.of("due-date", "run.id")::contains)
                .statements(true);
    }

    private static List<String> split(String database, String text) {
        return parse(database, text).stream().map(BoundSql::prepared).toList();
    }

    @Test
    void aQueryThatOnlySetsVariablesFirstOnlyReads() {
        assertThat(List.of(
                        "set nocount on; select 1",
                        "declare @d date; set @d = getdate(); select @d",
                        "set nocount on; exec put",
                        "declare @d int; delete t; select 1",
                        "set nocount on; set rowcount 5; select 1",
                        "put 1"))
                .map(sql -> parse("sqlserver", sql).get(0).mayDoMoreThanRead())
                .containsExactly(false, false, true, true, true, true);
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
    void whatIsQuotedOrCommentedNeverSplitsOrBinds() {
        List<String> awkward =
                List.of(";", ":x", "?", "'", "\"", "`", "[", "]", "--", "/", "*", "\\", "$", "#", "\nGO\n", " ", "é");
        Dice.seeds(3000).mapToObj(Dice::new).forEach(dice -> {
            String database = dice.pick("h2", "postgresql", "mariadb", "sqlite", "sqlserver");
            Supplier<String> hidden = () -> {
                String text = dice.text(awkward, dice.size(8));
                String escaped = database.equals("mariadb") ? text.replace("\\", "\\\\") : text;
                return dice.pick(
                        "'" + escaped.replace("'", "''") + "'",
                        "\"" + escaped.replace("\"", "\"\"") + "\"",
                        "/* " + text.replace("*", "") + " */",
                        "-- " + text.replace("\n", "") + "\n",
                        switch (database) {
                            case "sqlserver" -> "[" + text.replace("]", "]]") + "]";
                            case "postgresql" -> "$q$" + text + "$q$";
                            default -> "`" + text.replace("`", "``") + "`";
                        });
            };
            List<String> statements = Stream.generate(() -> "a " + hidden.get() + " @ " + hidden.get() + " b")
                    .limit(1 + dice.nextInt(3))
                    .toList();
            String script = String.join(database.equals("sqlserver") ? "\ngo\n" : ";", statements)
                    .replace("@", ":v");
            assertThat(split(database, script))
                    .as(database)
                    .isEqualTo(statements.stream()
                            .map(sql -> sql.replace("@", "?"))
                            .toList());
            try {
                String damaged = Damage.to(script, dice);
                assertThat(parse(database, damaged))
                        .allMatch(sql -> !sql.prepared().isBlank() && sql.line() >= 1);
            } catch (Mistake mistake) {
                assertThat(mistake.getMessage()).containsAnyOf("is never closed", "Write :");
            }
        });
    }

    @Test
    void mistakesSayWhatToWrite() {
        assertThatThrownBy(() -> parse("h2", "a = '${who}'")).hasMessageContaining("Write :who");
        assertThatThrownBy(() -> parse("h2", "a = ?")).hasMessageContaining("Write :name");
        assertThatThrownBy(() -> parse("h2", "a\nb = 'x")).hasMessageContaining("line 2");
    }
}
