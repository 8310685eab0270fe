package dev.tributary.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfflineValidationTest {
    private static final String PACKAGE = """
            <package>
              <jdbc-connection name='db' url='jdbc:postgresql://127.0.0.1:PORT/db?socketTimeout=5'/>
              <jdbc-connection name='file' url='jdbc:h2:./made/db'/>
              <smtp-connection name='mail' host='127.0.0.1' port='PORT' tls='none' timeout='5s'/>
              <odata-connection name='crm' url='http://127.0.0.1:PORT/' timeout='5s' retries='0'/>
              <sql connection='file'>create table t(id int)</sql>
              <dataflow><jdbc-source connection='db' table='undeclared'/><discard/></dataflow>
              <dataflow><odata-source connection='crm' entity-set='undeclared'/><discard/></dataflow>
              <dataflow>
                <csv-source path='in.csv'/>
                <lookup name='found' connection='db' table='t' on='id'><column name='id'/><column name='n'/></lookup>
                <jdbc-destination connection='db' table='u' create='true'/>
                <sql-command input='found' connection='db'>delete from t where id = :id</sql-command>
                <csv-destination input='found' path='made/out.csv'/>
              </dataflow>
              <send-mail connection='mail' from='a@example.com' to='b@example.com'/>
              <create-folder path='made'/>
              <delete-file path='in.csv'/>
            </package>""";

    @Test
    void reachesNoServerAndChangesNoFile(@TempDir Path folder) throws IOException {
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            Project project = new Project(folder)
                    .write("in.csv", "id\n1\n")
                    .write(
                            "package.xml",
                            PACKAGE.replace(
                                    "PORT", Integer.toString(server.socket().getLocalPort())));

            project.validate("package.xml").succeeds("not checked");

            // A connection would be waiting to be accepted, even if it had been closed since.
            assertThat(server.accept()).isNull();
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "package.xml");
        }
    }
}
