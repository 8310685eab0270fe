package dev.tributary.jdbc.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.plan.Credentials;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcConnectionTest {
    private static final String TASK = "<sql connection='db'>select 1</sql>";

    private Project project;

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:x://h/d?user=u&password=s3;cret&a=b",
                "jdbc:x://h;PWD=s3;a=b",
                "jdbc:x://h;password={s3;c}}};a=b",
                "jdbc:x://u:s3@h/d",
                "jdbc:oracle:thin:u/s3@h:1521/d",
                "jdbc:x://h?trustStorePassword=s%33",
                "jdbc:x://h/d:password=s3;"
            })
    void secretsInAUrlAreFound(String url) {
        Secrets secrets = new Secrets();
        UrlSecrets.in(url).forEach(secrets::add);
        assertThat(secrets.hide(url))
                .doesNotContain("s3", "s%33", "cret", ";c}")
                .contains("***");
    }

    @Test
    void aDriversMessageLosesThePassword() {
        Result result = project.runPackage(
                        "<jdbc-connection name='db' url='jdbc:mariadb://ann:sesame@127.0.0.1/d'/>" + TASK)
                .fails("cannot connect");
        assertThat(result.log()).doesNotContain("sesame");
    }

    @Test
    void aMissingDriverShowsItsDependencyOnce() {
        Result result = project.validatePackage(
                        "<jdbc-connection name='db' url='jdbc:db2://127.0.0.1/d?password=sesame'/>" + TASK)
                .isInvalid("<dependency><groupId>", "--classpath");
        assertThat(result.errors()).singleElement().asString().doesNotContain("sesame");
    }

    @Test
    void credentialsComeFromAServerOrTheEnvironment() {
        project.with(
                request -> request.servers(id -> new Credentials(id, "sesame")).environment(Map.of("PW", "sesame")));
        String connection = "<jdbc-connection name='db' url='jdbc:h2:./db' %s/>" + TASK;
        project.runPackage(connection.formatted("server='ann'")).succeeds();
        project.runPackage(connection.formatted("user='ann' password='${env.PW}'"))
                .succeeds();
        project.runPackage(connection.formatted("user='ann' password='other'")).fails("Wrong user name or password");
        project.with(request -> request.connect(true))
                .validatePackage(connection.formatted("user='ann' password='other'"))
                .isInvalid("cannot connect");
    }

    @Test
    void validationCreatesNoDatabase() {
        String tasks =
                "<jdbc-connection name='db' url='jdbc:sqlite:data/db'/><dataflow><jdbc-source connection='db' table='t'/><discard/></dataflow>";
        project.validatePackage(tasks).succeeds("not checked");
        project.with(request -> request.connect(true)).validatePackage(tasks).isInvalid("there is no database");
        assertThat(project.list("")).containsExactly("package.xml");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"jdbc:h2:mem:", "jdbc:sqlite::memory:", "jdbc:h2:plain", "jdbc:sqlite:file:a/b.db?cache=private"
            })
    void allConnectionsReachOneDatabase(String url) {
        project.runPackage("<jdbc-connection name='db' url='" + url + "'/>" + """
                <sql connection="db">create table t(id int); insert into t values (1)</sql>
                <dataflow><jdbc-source connection="db" table="t"/><jdbc-destination connection="db" table="t"/></dataflow>
                <dataflow><jdbc-source connection="db" table="t"/><csv-destination path="t.csv" header="false"/></dataflow>""")
                .succeeds();
        assertThat(project.read("t.csv")).isEqualTo("1\n1\n");
    }
}
