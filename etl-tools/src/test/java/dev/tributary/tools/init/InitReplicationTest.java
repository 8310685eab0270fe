package dev.tributary.tools.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class InitReplicationTest {
    private static final String SHOP = "jdbc:h2:./shop;USER=me;PASSWORD=open&<sesame>${x";
    private static final String COPY = "jdbc:sqlite:copy.db";
    private static final String PACKAGE = "src/etl/shop-to-copy.xml";
    private static final String STAMP = "TIMESTAMP DEFAULT LOCALTIMESTAMP ON UPDATE LOCALTIMESTAMP";

    private final Project project = Project.temporary();

    @AfterEach
    void remove() {
        project.close();
    }

    @Test
    void writesAPackageThatCopiesAndKeepsUp() {
        inShop("""
                CREATE TABLE orders (id INT PRIMARY KEY, item VARCHAR(9), at %s NOT NULL);
                CREATE TABLE notes (note VARCHAR(9), at INT);
                CREATE VIEW everything AS SELECT * FROM notes;
                CREATE SCHEMA hr; CREATE TABLE hr.staff (id INT);
                INSERT INTO orders (id, item) VALUES (1, 'bell'), (2, 'chain')""".formatted(STAMP));

        Result init = init(SHOP, COPY)
                .succeeds("Found 2 tables", "NOTES (no primary key)", "HR are left out", "-Dsource.password=...");

        assertThat(init.log() + project.read(PACKAGE)).doesNotContain("sesame");
        assertThat(project.read(PACKAGE)).contains("cursor=\"AT\" deletes=\"true\"", "since the database sets column");
        assertThat(project.list("")).doesNotContain("copy.db");
        project.validate(PACKAGE).succeeds();
        project.with(request -> request.properties(Map.of("source.password", "open&<sesame>${x")));
        project.run(PACKAGE).succeeds();
        inShop("UPDATE orders SET item = 'lamp' WHERE id = 1; DELETE FROM orders WHERE id = 2");
        project.run(PACKAGE).succeeds();
        project.runPackage("""
                <jdbc-connection name="db" url="%s"/>
                <dataflow><jdbc-source connection="db" table="orders"/><csv-destination path="out.csv" columns="item"/></dataflow>
                """.formatted(COPY)).succeeds();
        assertThat(project.read("out.csv")).isEqualToIgnoringCase("item\nlamp\n");
        init(SHOP, "jdbc:sqlite:./copy.db").isInvalid("is already there");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a (id INT PRIMARY KEY, created TIMESTAMP NOT NULL)           | No table with a primary key has a timestamp
            a (id INT, at STAMP NOT NULL)                                | No table with a primary key has a timestamp
            a (id INT PRIMARY KEY, updated_at TIMESTAMP NOT NULL)        | which the database does not promise, add cursor="UPDATED_AT"
            a (id INT PRIMARY KEY, at STAMP)                             | AT may be NULL in A
            a (id INT PRIMARY KEY, at STAMP NOT NULL); CREATE TABLE b (id INT PRIMARY KEY, at TIMESTAMP NOT NULL) | every insert and update of B sets AT
            a (id INT PRIMARY KEY, at STAMP NOT NULL); CREATE TABLE b (id INT PRIMARY KEY, at VARCHAR(9)) | AT is not a timestamp in B
            """)
    void saysWhyItSetsNoCursor(String tables, String reason) {
        inShop("CREATE TABLE " + tables.replace(" STAMP", " " + STAMP));

        init(SHOP, COPY).succeeds("There is no cursor", reason);

        assertThat(project.read(PACKAGE)).contains("tables=\"*\"/>");
    }

    @Test
    void warnsOfWhatARunWouldReplaceOrRefuse() {
        inShop("CREATE TABLE orders (id INT, tags INT ARRAY)");
        project.runPackage("<jdbc-connection name='db' url='" + COPY
                        + "'/><sql connection='db'>CREATE TABLE Orders (id)</sql>")
                .succeeds();

        init(SHOP, COPY).succeeds("The target already has Orders", "A run would stop");
    }

    @Test
    void writesThePackageEvenIfItCannotSignIn() {
        inShop("CREATE TABLE orders (id INT)");

        Result init = init("jdbc:h2:./shop;USER=me;PASSWORD=mistaken;MY_TOKEN=t0ken-t0ken", COPY)
                .succeeds("were not looked at", "-Dsource.my_token=... -Dsource.password=...");

        assertThat(init.log() + project.read(PACKAGE)).doesNotContain("mistaken", "t0ken");
        assertThat(project.read(PACKAGE)).contains(";USER=me;MY_TOKEN=${source.my_token}\"");
    }

    @Test
    void refusesWhatCannotRun() {
        init(SHOP, COPY).isInvalid("there is no database");
        init(COPY, COPY).isInvalid("the two URLs are the same");
        assertThat(init(SHOP).isInvalid("give its URL and then the target's").log())
                .doesNotContain("sesame");
        assertThat(project.list("")).isEmpty();
    }

    private void inShop(String sql) {
        project.runPackage("""
                <jdbc-connection name="db" url="jdbc:h2:./shop" user="me" password="open&amp;&lt;sesame>$${x"/>
                <sql connection="db">%s</sql>""".formatted(sql)).succeeds();
    }

    private Result init(String... urls) {
        InitOptions options =
                new InitOptions(List.of(urls), Path.of("src/etl"), null, null, null, null, InitOptions.Login.NONE);
        return project.call((request, log) -> Init.write(request, options, log));
    }
}
